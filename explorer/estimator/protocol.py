"""What scikit-learn asks of an estimator, written without depending on it: parameters, tags and metadata routing."""

import inspect
import sys
from typing import Any, ClassVar, Self

from explorer.errors import InputError
from explorer.text.lists import comma_separated
from explorer.text.messages import Message
from explorer.tree.dataset import Task


def scikit_learns(name: str, otherwise: type[Exception]) -> Any:
    """Return its exception or warning of this name. Code that catches one has already loaded it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


class ScikitLearnProtocol:
    _task: ClassVar[Task]

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn that `fit` and `score` take `sample_weight`, and whether they have asked for it."""
        from sklearn.base import clone
        from sklearn.utils.metadata_routing import MetadataRequest

        if hasattr(self, "_metadata_request"):  # the attribute that its `clone` copies
            return clone(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        return self._requesting("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        return self._requesting("score", sample_weight)

    def _requesting(self, method: str, sample_weight: bool | str | None) -> Self:
        self._metadata_request: Any = self.get_metadata_routing()
        getattr(self._metadata_request, method).add_request(param="sample_weight", alias=sample_weight)
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        names = self.get_params()
        if unknown := [name for name in params if name not in names]:
            raise InputError(
                Message(
                    "{estimator} has no parameter {name}. It has {names}.",
                    estimator=type(self).__name__,
                    name=repr(unknown[0]),
                    names=comma_separated(names),
                )
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = (f"{k}={v!r}" for k, v in self.get_params().items() if repr(v) != repr(defaults[k].default))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        classifies = self._task == "classification"
        return Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else RegressorTags(),
            input_tags=InputTags(allow_nan=True),
        )
