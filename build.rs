//! Names the shared library by its ABI version, and keeps it loaded.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match &*std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default() {
        "windows" => {}
        "macos" => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libtermweave.1.dylib"),
        // ONNX Runtime holds pointers to our logger and kernels for good, so `dlclose` must not unmap them.
        _ => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libtermweave.so.1,-z,nodelete"),
    }
}
