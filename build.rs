//! What Cargo.toml cannot say. It is here and not in `.cargo/config.toml`, which `cargo install` may not read.

use std::env;
use std::path::PathBuf;

fn main() {
    // The binary embeds these folders, and Cargo does not notice new files in them by itself.
    for folder in ["scripts", "mods", "levels", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if target("ARCH") != "x86_64" {
        build_luau();
    }
    if target("OS") == "windows" {
        link_for_windows();
    }
}

fn target(property: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{property}")).unwrap_or_default()
}

fn out_folder() -> PathBuf {
    env::var_os("OUT_DIR").expect("Cargo sets it").into()
}

/// Where every processor can fuse a multiplication with an addition, C++ compilers do so, and round only once. Luau's
/// `%` would then differ from its own machine code, and from x86-64. mlua passes no flags on, so we build Luau for it.
fn build_luau() {
    println!("cargo::rerun-if-env-changed=LUAU_CXXFLAGS");
    let mut flags = env::var("LUAU_CXXFLAGS").unwrap_or_default();
    flags += if target("ENV") == "msvc" { " /FIportable.h" } else { " -include portable.h -ffp-contract=off" };
    let out = out_folder();
    // This script runs again after every edit to a game, and Luau takes minutes.
    let stamp = out.join("luau-stamp");
    let recipe = format!("{flags}\n{}", include_str!("src/script/vm/portable.h"));
    if !std::fs::read_to_string(&stamp).is_ok_and(|built_with| built_with == recipe) {
        // SAFETY: this program has one thread.
        unsafe {
            env::set_var("LUAU_CXXFLAGS", &flags);
            env::set_var("LUAU_INCLUDE_DIRS", concat!(env!("CARGO_MANIFEST_DIR"), "/src/script/vm"));
        }
        luau0_src::Build::new().enable_codegen(true).build();
        std::fs::write(&stamp, recipe).expect("OUT_DIR can be written");
    }
    println!("cargo::rustc-link-search=native={}", out.join("luau-build").display());
    // They come before mlua on the linker's line, when nothing has asked for them yet, so they are taken whole.
    for library in ["codegen", "inliner", "require", "config", "custom", "compiler", "bytecode", "vm", "ast", "common"]
    {
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=luau{library}");
    }
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-lib=c++");
    } else if target("ENV") != "msvc" {
        println!("cargo::rustc-link-lib=stdc++");
    }
}

fn link_for_windows() {
    // Scripts and files may nest as deeply as the 8 MB stack of a Unix main thread allows.
    const STACK_BYTES: usize = 8 << 20;
    if target("ENV") == "msvc" {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
        prefer_static_cpp_library();
    }
}

/// Otherwise the executable needs libstdc++-6.dll beside it. mlua asks for `-lstdc++`, and the linker takes the first
/// that it finds, so it is shown a folder that has only the static one.
fn prefer_static_cpp_library() {
    const NAME: &str = "libstdc++.a";
    let mut compiler = cc::Build::new().cpp(true).get_compiler().to_command();
    let found = compiler.arg(format!("-print-file-name={NAME}")).output().expect("the C++ compiler runs");
    let library = String::from_utf8_lossy(&found.stdout);
    std::fs::copy(library.trim(), out_folder().join(NAME)).expect("the C++ compiler has a static library");
    println!("cargo::rustc-link-search=native={}", out_folder().display());
}
