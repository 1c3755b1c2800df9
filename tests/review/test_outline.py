import pytest

from foible.errors import InputError
from foible.review.code.follow import follow_import
from foible.review.code.location import Span
from foible.review.code.repository import Repository
from foible.review.code.source import Source


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("f.py", "class A:\n    async def b(self):\n        HERE = '夏'\n", "the b method"),
        ("f.py", "@wraps(HERE)\n@other\ndef a(): ...\n", "the a function"),
        ("f.py", "class A:\n    def b(self):\n        def c():\n            HERE\n", "the c function"),
        ("f.py", "class A:\n    def b(self): ...\n    HERE = 1\n", "the A class"),
        ("f.js", "class A {\n  b() {\n    HERE;\n  }\n}\n", "the b method"),
        ("f.mjs", "export const a = async () => {\n  xs.map(() => HERE);\n};\n", "the a function"),
        ("f.cjs", "exports.a = function () {\n  HERE;\n};\n", "the a function"),
        ("f.ts", "class A<T> {\n  b = (x: T) => {\n    HERE;\n  };\n}\n", "the b method"),
        ("f.ts", "interface A {\n  HERE: string;\n}\n", "the A interface"),
        ("f.tsx", "function A() {\n  return <b>{HERE}</b>;\n}\n", "the A function"),
        ("f.go", "package p\nfunc (s *S) Run() {\n\tHERE()\n}\n", "the Run method"),
        ("f.rs", "impl S {\n    fn run(&self) {\n        HERE();\n    }\n}\n", "the run method"),
        ("f.rs", "#[derive(HERE)]\nstruct S {\n    a: u8,\n}\n", "the S struct"),
        ("f.txt", "def a():\n    HERE\n", None),
    ],
)
def test_the_enclosing_definition_is_named(path, code, expected):
    line = code[: code.index("HERE")].count("\n") + 1
    enclosing = Source(path, code.encode()).enclosing(Span(line, line))
    assert (str(enclosing[-1]) if enclosing else None) == expected


PROJECT = {
    "src/shop/__init__.py": "from .cart import Cart\nfrom .loop import *\n",
    "src/shop/loop.py": "from . import *\n",
    "src/shop/cart.py": "TAX = 2\n\n\n@final\nclass Cart: ...\n",
    "src/shop/deep/json.py": "",
    "src/shop/deep/__init__.py": "",
    "libs/money/money/__init__.py": "def cents(): ...\n",
    "web/lib/index.ts": "export * from './cart';\nexport { sum as total } from './sum.js';\n",
    "web/lib/cart.ts": "// A cart.\nexport class Cart {}\nexport const TAX = 2;\nexport default Cart;\n",
    "web/lib/sum.ts": "\nexport function sum() {}\n",
    "web/old.js": "\n\nfunction pay() {}\nmodule.exports = { pay };\n",
}


@pytest.mark.parametrize(
    ("path", "code", "name", "target"),
    [
        ("src/shop/a.py", "from .cart import (\n  TAX,\n  Cart)", "Cart", ("src/shop/cart.py", 5)),
        ("src/shop/deep/a.py", "from ..cart import TAX as tax", "tax", ("src/shop/cart.py", 1)),
        ("src/shop/a.py", "from . import cart", "cart", ("src/shop/cart.py", None)),
        ("src/shop/a.py", "from .cart import *", "Cart", ("src/shop/cart.py", 5)),
        ("tests/a.py", "def f():\n    from shop import Cart", "cart", ("src/shop/cart.py", 5)),
        ("tests/a.py", "import shop.cart", "shop.cart", ("src/shop/cart.py", None)),
        ("tests/a.py", "from money import cents", "cents", ("libs/money/money/__init__.py", 1)),
        ("web/a.js", "import { Cart } from './lib'", "Cart", ("web/lib/cart.ts", 2)),
        ("web/a.ts", "import { total as t } from './lib'", "t", ("web/lib/sum.ts", 2)),
        ("web/x/a.tsx", "import Basket, { TAX } from '../lib/cart'", "Basket", ("web/lib/cart.ts", 4)),
        ("web/a.ts", "import { TAX } from '@/lib/cart'", "TAX", ("web/lib/cart.ts", 3)),
        ("web/a.js", "import * as old from './old.js'", "old", ("web/old.js", None)),
        ("web/a.js", "const { pay } = require('./old')", "pay", ("web/old.js", 3)),
        ("web/a.js", "const p = require('./old').pay", "p", ("web/old.js", 3)),
    ],
)
def test_an_import_is_followed_to_its_definition(tmp_path, write, path, code, name, target):
    repository = Repository(write(tmp_path, PROJECT | {path: code}))
    assert follow_import(repository, repository.source(path), name) == target


@pytest.mark.parametrize(
    ("path", "code", "name", "message"),
    [
        ("a.py", "import json", "json", "not in this repository"),
        ("src/shop/deep/a.py", "import json", "json", "not in this repository"),
        ("a.py", "from shop import *", "Nothing", "does not import Nothing"),
        ("a.py", "from ..outside import x", "x", "not in this repository"),
        ("a.js", "import x from '../outside'", "x", "not in this repository"),
        ("a.go", 'import "fmt"', "fmt", "Python, JavaScript and TypeScript"),
    ],
)
def test_an_import_that_leads_nowhere_says_why(tmp_path, write, path, code, name, message):
    write(tmp_path, {"outside.py": "x = 1", "outside.js": "export default 1"})
    repository = Repository(write(tmp_path / "repo", PROJECT | {path: code}))
    with pytest.raises(InputError, match=message):
        follow_import(repository, repository.source(path), name)
