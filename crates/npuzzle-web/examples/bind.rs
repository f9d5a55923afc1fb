//! `bind MODULE.wasm FOLDER` does what `wasm-bindgen --target web` does. It is far quicker to build
//! than that command, and the lock file keeps it at the version that the module was built with.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) = arguments.next().zip(arguments.next()).ok_or("bind MODULE FOLDER")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("npuzzle").web(true)?.omit_default_module_path(false);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
