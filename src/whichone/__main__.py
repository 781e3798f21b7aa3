"""Where the `whichone` command starts."""

import gc


def run() -> None:
    # Imports make many objects that live to the end. Searching these for garbage would take a quarter of a start.
    gc.disable()
    from whichone.cli.main import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    run()
