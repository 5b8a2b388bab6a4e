// Starts Pyodide with NumPy and the course, all from this folder, and imports one module.
export const boot = async (module) => {
  const download = async (name) => {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response.arrayBuffer();
  };
  const { loadPyodide } = await import("./RUNTIME/pyodide.mjs");
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide(),
    download("RUNTIME/numpy.zip"),
    download(`course.zip${location.search}`),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return { files: pyodide.FS, python: pyodide.pyimport(module) };
};
