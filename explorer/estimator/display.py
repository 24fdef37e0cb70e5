"""How a fitted estimator shows itself in a notebook."""

from typing import Any


class NotebookDisplay:
    def _repr_html_(self) -> str | None:
        """The top of a fitted tree as a picture. Given None, a notebook falls back on the plain text."""
        from explorer.render.exports.top_levels import top_levels_svg

        view = self._view()
        return view and f'<div style="overflow: auto">{top_levels_svg(view._model)}</div>'

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if not (view := self._view()):
            return None
        data, metadata = view._repr_mimebundle_()
        return data | {"text/plain": repr(self)}, metadata

    def _ipython_display_(self) -> None:
        if not (view := self._view()):
            raise NotImplementedError  # IPython's sign to show the plain text
        view._ipython_display_()

    def _display_(self) -> Any:
        return self._view() or repr(self)

    def _view(self) -> Any:
        """A new view for each display, so that its slider never changes the estimator, and no pickle holds it."""
        from explorer.exploring import explore

        return explore(self) if hasattr(self, "tree_") else None
