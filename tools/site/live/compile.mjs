// node compile.mjs FOLDER, at build time. Compiling is most of Python's start, so what a page
// imports is compiled ahead, into FOLDER/compiled.zip. Only Pyodide can write its own bytecode.
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/live", folder);
pyodide.runPython(`
import importlib.machinery, importlib.util, marshal, site, sys, zipfile

# Each file's code is kept as it is imported, so that nothing is compiled twice.
codes, loader = {}, importlib.machinery.SourceFileLoader
compiled = loader.source_to_code
loader.source_to_code = lambda self, data, path, *more: codes.setdefault(path, compiled(self, data, path, *more))

zipfile.ZipFile("/live/packages.zip").extractall(site.getsitepackages()[0])
import confmat_lib.page.host, numpy.ma, numpy.random
from confmat_lib.explore.catalogue import recipes
from confmat_lib.memory.record import Record
from confmat_lib.practice import catalogue, overview
recipes(), catalogue.predictions(), overview.overview(Record())

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
specs = (getattr(module, "__spec__", None) for module in [*sys.modules.values()])
with zipfile.ZipFile("/live/compiled.zip", "w") as archive:
    for path, spec in {s.origin: s for s in specs if s and str(s.origin).endswith(".py")}.items():
        name = path.partition(".zip/")[2] or path.partition("site-packages/")[2]
        archive.writestr(name, UNCHECKED + marshal.dumps(codes.get(path) or spec.loader.get_code(spec.name)))
`);
