// Says so if the browser is too old. It is a script of its own, in syntax that old browsers can still read.

/** The smallest module that has a reference type and catches an exception, both of which Pyodide needs. */
const SAMPLE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11,
];
const NEEDED = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel", "CSSContainerRule"];

const isAble = NEEDED.every((name) => name in window) && WebAssembly.validate(new Uint8Array(SAMPLE));
/** @type {HTMLElement} */ (document.getElementById("old")).hidden = isAble;
/** @type {HTMLElement} */ (document.getElementById("loading")).hidden = !isAble;
