//! Symbolic links in packages.

use crate::support::{Folder, Running};
use std::fs;

fn link(folder: &Folder, name: &str, target: &str) {
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    fs::remove_file(folder.path(name)).ok();
    std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
}

fn warnings(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("warning: ")).collect()
}

#[test]
fn every_command_warns_once_of_each_link_that_is_left_out() {
    let folder = Folder::with_game("print(require('alias'), require('other.real'))");
    folder.write("g/lib/real.lua", "return 1").write("outside/a.lua", "").write("g/levels/g/one.json", "{}");
    folder.write("g/tests/a.lua", "spec.test('passes', function() end)");
    let followed = [("g/alias.lua", "lib/real.lua"), ("g/other", "../g/lib"), ("g/.#main.lua", "an editor's lock")];
    let left_out = [("g/a.lua", "../outside/a.lua"), ("g/b.lua", "gone.lua"), ("g/c", "../outside"), ("g/lib/d", "..")];
    for (name, target) in followed.into_iter().chain(left_out) {
        link(&folder, name, target);
    }
    let warning = |name: &str, target: &str| {
        format!("{name} is left out: it is a link that leaves the package or leads nowhere (it points to {target})")
    };
    let expected = [
        warning("g/a.lua", "../outside/a.lua"),
        warning("g/b.lua", "gone.lua, which does not exist"),
        warning("g/c", "../outside"),
        warning("g/lib/d", ".."),
        warning("g/other/d", ".."),
    ];
    for line in ["run g --ticks 2", "check g", "pack g", "test g", "copy g h"] {
        assert_eq!(warnings(&folder.moonrail(line).ok().err), expected, "{line}");
    }
    let packed = folder.moonrail("run g-1.0.0.zip --ticks 1").ok();
    assert_eq!((packed.lines(), packed.err.as_str()), (vec!["1\t1"], ""));
}

#[test]
fn the_error_names_the_link_that_hides_a_needed_file() {
    let cases = [
        ("g/mod.json", "file", ""),
        ("g/main.lua", "file", ""),
        ("g/data/d.json", "file", ""),
        ("g/Data", "folder", ""),
        ("g/data/more", "folder", ""),
        ("g/patches/g/d.json", "file", ""),
        ("g/Util.lua", "file", "require('util')"),
        ("g/util/init.lua", "file", "require('util')"),
        ("g/lib", "folder", "require('lib.util')"),
        ("g/assets/a.png", "file", "draw.image_size('assets/a.png')"),
        ("g/assets", "folder", "draw.image_size('g:assets/a.png')"),
    ];
    for (name, kind, main) in cases {
        for target in [kind, "nothing"] {
            let folder = Folder::with_game(main);
            folder.write("file", folder.read("g/mod.json")).write("folder/util.lua", "");
            link(&folder, name, &folder.path(target).to_string_lossy());
            for line in ["run g --ticks 1", "check g", "pack g"] {
                folder.moonrail(line).fails(1, &[&format!("{name}: this is a link that leaves the package")]);
            }
        }
    }
}

#[test]
fn a_level_behind_a_link_is_named_when_it_is_asked_for() {
    for (name, target) in [("g/levels/g/one.json", "levels/g/one.json"), ("g/levels", "levels")] {
        let folder = Folder::with_game("");
        link(&folder, name, &folder.write("levels/g/one.json", "{}").path(target).to_string_lossy());
        folder.moonrail("run g --level one --ticks 1").fails(1, &[&format!("error: {name}: this is a link")]);
    }
}

#[test]
fn a_mod_whose_main_file_is_a_link_is_set_aside() {
    let folder = Folder::with_game("");
    link(folder.add_mod("m", "").write("outside.lua", "print('outside')"), "m/main.lua", "../outside.lua");
    let output = folder.moonrail("run g --mod m --ticks 3").fails(1, &["error: m/main.lua: this is a link"]);
    assert_eq!((output.lines().len(), &output.json()["ticks"]), (0, &3.into()));
    assert_eq!(folder.moonrail("check m").fails(1, &[]).out, "m: 1 fault\n");
}

#[test]
fn a_link_in_a_zip_is_named() {
    let folder = Folder::with_game("");
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path("g.zip")).unwrap());
    zip.start_file("g/mod.json", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    std::io::Write::write_all(&mut zip, folder.read("g/mod.json").as_bytes()).unwrap();
    zip.add_symlink("g/main.lua", "../main.lua", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    zip.finish().unwrap();
    folder.moonrail("check g.zip").fails(1, &["warning: g.zip/main.lua", "error: g.zip/main.lua: this is a link"]);
}

#[test]
fn a_script_learns_nothing_of_where_a_link_leads_and_the_same_in_a_replay() {
    let folder = Folder::with_game("caught = select(2, pcall(require, 'a')) print(caught)");
    link(&folder, "g/a.lua", "../private.lua");
    let dangling = folder.moonrail("run g --seed 1 --ticks 2 --record r").ok();
    assert!(dangling.out.contains("g/a.lua: this is a link") && !dangling.out.contains("private"));
    assert_eq!(folder.write("private.lua", "").printed(2), dangling.lines());
    assert_eq!(folder.moonrail("replay r --verify").ok().json()["hash"], dangling.json()["hash"]);
}

#[test]
fn a_link_that_appears_during_play_is_named() {
    let folder = Folder::with_game("print('first')");
    let mut game = Running::start(&mut folder.command("run g --realtime"));
    game.wait_for("first");
    link(folder.write("outside.lua", ""), "g/main.lua", "../outside.lua");
    game.wait_for("warning: g/main.lua is left out");
    game.wait_for("error: g/main.lua: this is a link");
    fs::remove_file(folder.path("g/main.lua")).unwrap();
    folder.write("g/main.lua", "print('second')");
    game.wait_for("second");
}
