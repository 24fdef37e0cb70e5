"""The figures behind one pruning decision: a line for each choice, with the one that was taken marked."""

from explorer.builder.pruning.by_validation import ValidationVerdicts
from explorer.explain.pruning_decisions import ByEstimates, ByValidation, Decision
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.weakest_link import weakest_link_html
from explorer.text.messages import Message, Text, tr
from explorer.text.numbers import NO_FIGURE, count, rounded, share_text
from explorer.tree.impurity import errors

AS_LEAF, WITH_SPLIT = Message("as one leaf"), Message("with the split")


def measure_name(verdicts: ValidationVerdicts) -> str:
    """Name the score by which validation rows judge."""
    tree = verdicts.tree
    if tree.schema.is_regression:
        return tr("Sum of held-out squared errors")
    if not verdicts.counts_right_rows:
        return tr("Cost of the held-out errors")
    return tr("Held-out weight right") if tree.is_weighted else tr("Held-out rows right")


def validation_score_text(verdicts: ValidationVerdicts, score: float) -> str:
    """Word the whole tree's score: `5 of 7 (71.4%)`, or a loss."""
    if not verdicts.counts_right_rows:
        return _loss_text(verdicts, score)
    share = share_text(round(score / verdicts.total, 12))
    # Translators: as in "5 of 7 (71.4%)".
    return tr("{right} of {total} ({share})", right=count(score), total=count(verdicts.total), share=share)


def estimate_text(estimated_errors: float) -> str:
    return f"{estimated_errors:,.2f}"


def decision_html(decision: Decision, alpha: float) -> Markup:
    grounds = decision.grounds
    if isinstance(grounds, ByValidation):
        figures = _validation_html(grounds)
    elif isinstance(grounds, ByEstimates):
        figures = _estimates_html(decision, grounds)
    else:
        figures = weakest_link_html(grounds, alpha, decision.is_cut)
    return tag("div", figures, kind="decision")


def _loss_text(verdicts: ValidationVerdicts, loss: float) -> str:
    """With enough digits to tell a small change in a large sum."""
    return count(loss) if loss >= 100 else rounded(round(loss, 12) if verdicts.first_loss >= 1 else loss)


def _validation_html(grounds: ByValidation) -> Markup:
    verdict, verdicts = grounds.verdict, grounds.verdicts

    def here(loss: float) -> str:
        if not verdicts.counts_right_rows:
            return _loss_text(verdicts, loss)
        return tr("{number} of {total}", number=count(max(0, verdict.weight - loss)), total=count(verdict.weight))

    choices = [(WITH_SPLIT, verdict.loss_as_split, not verdict.is_cut), (AS_LEAF, verdict.loss_as_leaf, verdict.is_cut)]
    scores = (verdict.before, verdict.after)
    rows: list[tuple[str, list[Text]]] = [
        (_kind(is_taken), [name, here(loss), validation_score_text(verdicts, score)])
        for (name, loss, is_taken), score in zip(choices[:: -1 if verdicts.grows else 1], scores, strict=True)
    ]
    return table([measure_name(verdicts), tr("at this node"), tr("in the whole tree")], rows, numeric=(1, 2))


def _estimates_html(decision: Decision, grounds: ByEstimates) -> Markup:
    node, is_cut = decision.node, decision.is_cut
    tree = decision.stage.tree_with(node, is_cut=False)
    wrong = errors(tree.value)
    choices = [
        (WITH_SPLIT, count(tree.sum_over_leaves(wrong)[node]), grounds.as_tree, not is_cut and not grounds.is_raised),
        (AS_LEAF, count(wrong[node]), grounds.as_leaf, is_cut),
    ]
    if grounds.as_raised is not None:
        choices.append((Message("with its largest branch raised"), NO_FIGURE, grounds.as_raised, grounds.is_raised))
    rows: list[tuple[str, list[Text]]] = [
        (_kind(is_taken), [name, made, estimate_text(estimate)]) for name, made, estimate, is_taken in choices
    ]
    about = tr(
        "Each leaf's estimate is the upper limit of its errors, at a confidence of 25%. "
        "The smaller tree wins unless it adds 0.1 or more."
    )
    return tag("div", table(["", tr("training errors"), tr("estimated errors")], rows, numeric=(1, 2)), tag("p", about))


def _kind(is_taken: bool) -> str:
    return "winner" if is_taken else ""
