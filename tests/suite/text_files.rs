//! `files.read` and `files.list`.

use crate::support::{Folder, Game};

#[test]
fn a_package_reads_and_lists_its_text_files() {
    let folder = Folder::with_game(
        "print(files.read('files/maps/cave.tmx') == 'a\\nb', files.read('g:files/odd.json'))
         print(table.concat(files.list(), ' '), files.list('g:files/maps/')[1])
         for _, path in ipairs({ 'files/od.json', 'main.lua', 'files/latin.txt' }) do print(pcall(files.read, path)) end",
    );
    folder.write("g/files/maps/Cave.tmx", "\u{feff}a\r\nb").write("g/files/odd.json", "{{");
    folder.write("g/files/latin.txt", b"a\n\xe9");
    let lines = folder.printed(1);
    assert_eq!(lines[0], "true\t{{");
    assert_eq!(lines[1], "files/latin.txt files/maps/Cave.tmx files/odd.json\tg:files/maps/Cave.tmx");
    for (line, part) in
        lines[2..5].iter().zip(["files/odd.json", "a path under files/", "latin.txt:2: this is not UTF-8"])
    {
        assert!(line.contains(part), "{line}");
    }
    let checked = folder.moonrail("check g").ok();
    assert!(!checked.err.contains("warning"), "{}", checked.err);
}

#[test]
fn saving_a_text_file_reaches_what_file_level_code_made_of_it() {
    let folder = Folder::with_game("local MAP = files.read('files/map.txt') function map() return MAP end");
    folder.write("g/files/map.txt", "1 ");
    let mut live = Game::open(folder, &[]);
    live.tick(2).edit_in("g/files/map.txt", "1 ", "1  ");
    assert_eq!(live.eval("#map()"), "3");
}

#[test]
fn a_recording_holds_the_files_that_its_run_read_and_no_others() {
    let folder =
        Folder::with_game("events.on('tick', function() size = #files.read('files/a.txt') + #files.list() end)");
    folder.write("g/files/a.txt", "read").write("g/files/b.txt", "never read");
    folder.moonrail("run g --seed 1 --ticks 3 --record first.replay").ok();
    folder.write("g/files/b.txt", Vec::from_iter((0..9000).map(|number| number.to_string())).concat());
    folder.moonrail("run g --seed 1 --ticks 3 --record second.replay").ok();
    let size = |name| folder.path(name).metadata().unwrap().len();
    assert!(size("second.replay") < size("first.replay") + 100);
    std::fs::remove_dir_all(folder.path("g")).unwrap();
    folder.moonrail("replay --verify second.replay").ok();
}

#[test]
fn json_is_read_whatever_the_ending_and_a_fault_names_its_line() {
    let folder =
        Folder::with_game("print(files.read_json('files/a.tmj').width, pcall(files.read_json, 'files/b.tmj'))");
    folder.write("g/files/a.tmj", r#"{"width": 3}"#).write("g/files/b.tmj", "{\n]");
    let line = &folder.printed(1)[0];
    assert!(line.starts_with("3\tfalse") && line.contains("files/b.tmj:2"), "{line}");
}
