//! The files that Moonrail writes: through links, into pipes, and when it is killed halfway.

use crate::support::{Folder, Output, finish};
use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

/// Runs a line of shell in which `$0` is Moonrail.
fn shell(folder: &Folder, line: &str) -> Output {
    finish(folder.command_for("sh".as_ref(), "-c").arg(line).arg(env!("CARGO_BIN_EXE_moonrail")))
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

fn temporary_files(folder: &Folder) -> Vec<std::path::PathBuf> {
    let files = walkdir::WalkDir::new(folder.path("")).into_iter().flatten().map(|file| file.into_path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "unfinished")).collect()
}

/// No file may grow past 0 bytes, so the process is killed as it writes.
fn kill_while_saving(folder: &Folder, line: &str) {
    shell(folder, &format!("ulimit -f 0; exec \"$0\" {line}")).fails(-1, &[]);
}

#[test]
fn a_link_stays_and_what_it_leads_to_is_written() {
    let folder = Folder::with_game("");
    folder.write("kept/old.replay", "old").write("home/unrelated", "");
    fs::set_permissions(folder.path("kept/old.replay"), PermissionsExt::from_mode(0o640)).unwrap();
    let links = [
        ("old.replay", "kept/near"),
        ("kept/near", "far"),
        ("kept/new.replay", "dangling"),
        ("kept/g.zip", "packed"),
        ("../kept/settings.json", "home/settings.json"),
    ];
    for (target, link) in links {
        symlink(target, folder.path(link)).unwrap();
    }
    for (link, target) in [("far", "kept/old.replay"), ("dangling", "kept/new.replay")] {
        folder.moonrail(&format!("run g --ticks 3 --record {link}")).ok();
        assert_eq!(folder.moonrail(&format!("replay {target} --verify")).ok().json()["ticks"], 3);
    }
    assert_eq!(mode(&folder, "kept/old.replay"), 0o640);
    assert_eq!(mode(&folder, "kept/new.replay"), mode(&folder, "g/main.lua"));
    folder.moonrail("pack g --output packed").ok();
    folder.moonrail("run kept/g.zip --ticks 1").ok();
    folder.moonrail("mods on gentle").ok();
    assert!(folder.read("kept/settings.json").contains("gentle"));
    assert!(links.iter().all(|(_, link)| folder.path(link).is_symlink()));

    symlink("circle", folder.path("circle")).unwrap();
    folder.moonrail("run g --ticks 1 --record circle").fails(1, &["could not save circle", "links"]);
}

#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::with_game("");
    shell(&folder, "mkfifo -m 600 pipe").ok();
    let through_pipe = |line: &str| {
        let pipe = folder.path("pipe");
        let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
        folder.moonrail(line).ok();
        assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
        folder.write("received", reader.join().unwrap());
    };
    through_pipe("run g --ticks 3 --record pipe");
    assert_eq!(folder.moonrail("replay received --verify").ok().json()["ticks"], 3);
    through_pipe("pack g --standalone --output pipe");
    assert!(fs::read(folder.path("received")).unwrap().ends_with(b"moonrail standalone g"));
    assert_eq!(mode(&folder, "pipe"), 0o600);
}

#[test]
fn standard_output_is_written_to_wherever_it_goes() {
    let folder = Folder::with_game("");
    // Through a link of our own, which is all that could be lost if it were replaced.
    symlink("/dev/stdout", folder.path("stdout")).unwrap();
    for redirection in ["> out", "| cat > out"] {
        shell(&folder, &format!("\"$0\" run g --ticks 3 --record stdout {redirection}")).ok();
        assert_eq!(folder.moonrail("replay out --verify").ok().json()["ticks"], 3);
        assert!(fs::read(folder.path("out")).unwrap().ends_with(b"\"errors\":[]}\n"));
    }
    shell(&folder, "\"$0\" pack g --output stdout > out && \"$0\" pack g --output g.zip").ok();
    assert_eq!(fs::read(folder.path("out")).unwrap(), fs::read(folder.path("g.zip")).unwrap());

    shell(&folder, "printf before > log; \"$0\" run g --ticks 3 --record /dev/fd/3 3>> log").ok();
    assert!(fs::read(folder.path("log")).unwrap().starts_with(b"beforeMOONRAIL"));
}

#[test]
fn what_a_killed_save_leaves_is_removed_at_the_next_start() {
    let folder = Folder::with_game("");
    let own = ["home/.settings.json.backup", "home/saves/.g.json.Ab12Cd", "home/levels/g/a.tmp", "elsewhere/.notes"];
    for name in own {
        folder.write(name, "the player's");
    }
    symlink("../../elsewhere/linked.json", folder.path("home/saves/linked.json")).unwrap();
    let saves = ["replays/a.replay", "saves/g.json", "levels/g/a.json", "saves/linked.json"];
    let saves = saves.map(|name| format!("run g --ticks 1 --record home/{name}"));
    for line in saves.iter().map(String::as_str).chain(["mods on gentle"]) {
        kill_while_saving(&folder, line);
        assert_eq!(temporary_files(&folder).len(), 1, "{line}");
        folder.moonrail("mods").ok();
        assert_eq!(temporary_files(&folder).len(), 0, "{line}");
    }
    assert!(own.iter().all(|name| folder.read(name) == "the player's"));
}

#[test]
fn a_file_that_another_copy_is_writing_is_not_removed() {
    let folder = Folder::new();
    kill_while_saving(&folder, "mods on gentle");
    let writer = File::options().write(true).open(&temporary_files(&folder)[0]).unwrap();
    writer.lock().unwrap();
    folder.moonrail("mods").ok();
    assert_eq!(temporary_files(&folder).len(), 1);

    let home = moonrail::store::Home { path: folder.path("home"), writable: true };
    std::thread::scope(|scope| {
        let saving = scope.spawn(|| {
            for _ in 0..50 {
                moonrail::store::write_atomically(&folder.path("home/saves/g.json"), &[b' '; 100_000]).unwrap();
            }
        });
        while !saving.is_finished() {
            home.remove_abandoned_files();
        }
    });
}
