"""How values show themselves in a notebook. This is the one module that reaches up to `draw`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rigidcat.text.tables import Table


class Drawn:
    """A value that has a picture: `draw.svg` takes it, and a notebook shows it."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


class Tabulated:
    """A value that a notebook shows as a table."""

    __slots__ = ()

    def table(self) -> "Table":
        """The value's rows and columns."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return self.table().html()
