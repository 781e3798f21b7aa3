"""Reference in shared visual scenes: point at what a phrase denotes, say that there is none, or ask which one."""

import lazy_loader

# The stub beside this file lists what is public. Each part is imported on first use, so that a command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
