XOR = "a,b,y\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n"


def id_of(screen, name):
    """A visitor's own table, as the Table list knows it."""
    return next(table_id for table_id, job in screen.state.tables.items() if str(job.name) == name)
