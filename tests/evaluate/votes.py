from explorer.evaluate.out_of_bag import VoteCount


def out_of_bag(forest):
    """The votes of a forest that is already grown, which the product counts while it grows."""
    count = VoteCount(forest.data, forest.asked)
    for tree in forest.ensemble.trees:
        count.add(tree)
    return count.votes()
