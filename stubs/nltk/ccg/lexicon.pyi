from nltk.ccg.api import AbstractCCGCategory, PrimitiveCategory

class Token:
    def __init__(self, token: str, categ: AbstractCCGCategory) -> None: ...
    def categ(self) -> AbstractCCGCategory: ...
    def semantics(self) -> object: ...

class CCGLexicon:
    _entries: dict[str, list[Token]]
    def __init__(
        self,
        start: str,
        primitives: list[str],
        families: dict[str, object],
        entries: dict[str, list[Token]],
    ) -> None: ...
    def start(self) -> PrimitiveCategory: ...
