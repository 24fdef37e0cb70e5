"""Everything that one visitor has chosen, in one object. Widgets only mirror it, so links and lessons can set it."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from explorer.pipeline.defaults import SMALL_TABLE, with_starting_pruning
from explorer.pipeline.link_parameters import Parameters
from explorer.pipeline.source_file import Source
from explorer.render.viewer.scene import Place
from explorer.text.language import ENGLISH
from explorer.text.messages import Message, Text
from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, NodeStyle, PredictPanel, Tab, View
from explorer.tree.address import Address
from explorer.tree.tree import Tree
from explorer.ui.cache import Cache, Caches
from explorer.ui.job import Job, new_key

T = TypeVar("T")
MOST_TABLES = 20  # of a visitor's own
MOST_BYTES = 500_000_000


@dataclass
class Kept(Generic[T]):
    """A choice that means something only for one subject: a tree, a node, a table."""

    subject: object = None
    value: T | None = None

    def keep(self, subject: object, value: T) -> None:
        self.subject, self.value = subject, value

    def get(self, subject: object) -> T | None:
        """Return the choice if it was made for this subject."""
        return self.value if subject == self.subject else None


@dataclass
class OpenTabs:
    """The open tab of each bar. The fields are named as the parameters of a link."""

    tab: Tab = Tab.EXPLORE
    detail: ExplorePanel = ExplorePanel.COMPETITORS
    evaluate: EvaluatePanel = EvaluatePanel.SCORES
    predict: PredictPanel = PredictPanel.ONE_CASE
    learn: LearnPanel = LearnPanel.LESSONS


@dataclass
class State:
    job: Job = field(default_factory=Job.first)
    last_good: Job | None = None  # shown while `job` gives an error
    tables: dict[str, Job] = field(default_factory=dict)  # by id, each as it last worked; the one used last comes last
    pending: Job | None = None  # a change that would discard a hand-made tree, and waits for a yes
    selected: Address = ()
    zoom: Address = ()
    looked_at: Tree | None = None  # the tree in which those two were chosen; None takes them as they are
    tabs: OpenTabs = field(default_factory=OpenTabs)
    view: View = View.TREEMAP
    ghosts: bool = False
    style: NodeStyle = NodeStyle.PLAIN
    rule_order: str = Place.order
    folds: dict[Address, bool] = field(default_factory=dict)  # the diagram's nodes that were opened or folded by hand
    column: Kept[str] = field(default_factory=Kept)  # that the inspector's panels are about; its subject is `selected`
    is_wide: bool = False  # the inspector
    presenting: bool = False
    language: str = ENGLISH
    is_new: bool = True  # the address that the visitor came by is still to be followed
    address: Parameters | None = None  # as last written to the address bar
    panels: dict[type, Any] = field(default_factory=dict)  # see `of`
    messages: list[Text] = field(default_factory=list)  # said once, at the next drawing
    refused_pickle: str | None = None  # likewise; the name of the file
    caches: Caches = field(default_factory=Caches.for_one_visitor)
    private_results: Cache = field(default_factory=lambda: Cache(3))  # a cache of Scope.VISITOR for each recent tree

    def of(self, kind: type[T]) -> T:
        """Return a panel's own state. That is a dataclass of the panel's, which starts at its defaults."""
        if kind not in self.panels:
            self.panels[kind] = kind()
        return self.panels[kind]

    def open(self, screen: Tab | ExplorePanel | LearnPanel) -> None:
        if isinstance(screen, ExplorePanel):
            self.tabs.tab, self.tabs.detail = Tab.EXPLORE, screen
        elif isinstance(screen, LearnPanel):
            self.tabs.tab, self.tabs.learn = Tab.LEARN, screen
        else:
            self.tabs.tab = screen

    def propose(self, job: Job) -> None:
        """Show this job, unless that would silently throw away a tree made by hand."""
        now, moves = self.job, self.job.recipe.moves
        if job.table_id == now.table_id or job.key == now.key:
            is_lost = job.growth != now.growth or job.saved not in (None, now.saved)
            is_lost |= job.key != now.key and job.recipe.moves != moves
        else:
            is_lost = now.table_id not in self.tables or self.tables[now.table_id].recipe.moves != moves
        if moves and is_lost:
            self.pending = job
        else:
            self.accept(job)

    def accept(self, job: Job) -> None:
        if (old := self.job.source) is not job.source:
            self.selected, self.zoom, self.folds = (), (), {}
            if job.key == self.job.key and old and job.source and job.source.name != old.name:
                kept = self._kept_for(job.source)  # an edited table stands in the list beside its original
                job = replace(job, key=kept.key if kept else new_key())
        self.job, self.pending = job, None

    def list_table(self, job: Job) -> None:
        """Put a job that works in the Table list, in the place of its table's earlier settings."""
        self.tables.pop(job.table_id, None)
        self.tables[job.table_id] = job
        own = [each for each in list(self.tables.values()) if not (each.sample or each.served_tree)]
        while len(own) > MOST_TABLES or (len(own) > 1 and sum(each.size for each in own) > MOST_BYTES):
            oldest = self.tables.pop(own.pop(0).table_id)
            self.messages.append(Message("The Table list was full, so {table} has left it.", table=oldest.name))

    def discard_moves(self) -> None:
        """Go ahead with the pending change."""
        if job := self.pending:
            is_same_work = job.recipe.moves == self.job.recipe.moves and not job.saved
            recipe = replace(job.recipe, moves=())
            recipe = with_starting_pruning(recipe, SMALL_TABLE) if recipe.holdout else recipe
            self.accept(replace(job, recipe=recipe) if is_same_work else job)

    def change(self, **parts: Any) -> None:
        """Replace parts of the recipe. A saved tree then no longer stands for it, so the tree is grown again."""
        self.propose(replace(self.job, recipe=replace(self.job.recipe, **parts), saved=None, wants_best=False))

    def open_file(self, source: Source, target: str | None = None) -> None:
        """Show a file's tree, with the settings that it was left with if it is in the Table list."""
        self.propose(self._kept_for(source) or Job.for_file(source, self.job.recipe.settings.criterion, target))

    def _kept_for(self, source: Source) -> Job | None:
        def is_same(file: Source | None) -> bool:
            return bool(file and (file.name, file.sample, file.digest) == (source.name, source.sample, source.digest))

        grown_here = (job for job in list(self.tables.values()) if not (job.served_tree or job.imported))
        return next((job for job in grown_here if is_same(job.source)), None)

    def go_to(self, selected: Address, zoom: Address = ()) -> None:
        """Select a node of whichever tree is drawn next."""
        self.selected, self.zoom, self.looked_at = selected, zoom, None
