//! What `wasm-bindgen --target web` does. That command must be of the very version that the module
//! was built with, and is slow to compile. Its library is neither, and shares the module's lock file.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_array().context("usage: wuzi-bindgen MODULE FOLDER")?;
    Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // Profilers need the names of the functions, and a download does not.
        .remove_name_section(std::env::var_os("KEEP_NAMES").is_none())
        .remove_producers_section(true)
        .generate(folder)
}
