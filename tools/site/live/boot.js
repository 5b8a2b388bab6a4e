// Starts Pyodide with NumPy and the course, all from this folder, and imports one module.
import { loadPyodide } from "./pyodide/pyodide.mjs";

export const boot = async (module) => {
  const download = fetch("packages.zip").then((response) => response.arrayBuffer());
  const [pyodide, packages] = await Promise.all([loadPyodide(), download]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  return { files: pyodide.FS, python: pyodide.pyimport(module) };
};
