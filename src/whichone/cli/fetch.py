import whichone


def fetch() -> None:
    """Download and prepare every model, for a machine that will be offline."""
    print(f"Every model is ready in {whichone.fetch()}. That folder is all that another machine needs.")
