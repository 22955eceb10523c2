"""Datasets and a benchmark: can a model tell who is meant, and what is left unsaid?

Start with `evaluate`, which scores a model. `__init__.pyi` lists every public name. Each is
imported when it is first used, so that importing the package is quick.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
