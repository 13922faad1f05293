//! Finding, ordering and patching packages, as people really write them.

use crate::support::Folder;

const SAY: &str = "print(require('util'), config) config = 'mine'";

#[test]
fn files_load_as_people_save_them_with_true_line_numbers() {
    let folder = Folder::with_game(
        "\u{feff}print(data.g.d.a[2], require('Utils'), require('Sub.Thing'))\r\n\r\nerror('here')\r\n",
    );
    folder.write("g/utils.lua", "return 1").write("g/sub/THING/init.lua", "return 2");
    folder.write("g/Data/D.JSON", "\u{feff}// note\r\n{\"a\": [1, 5,], /* more */ \"b\": 1\r\n \"c\": 2,}");
    assert_eq!(folder.moonrail("run g").fails(1, &["g/main.lua:3: here"]).lines(), ["5\t1\t2"]);
    folder
        .write("g/Data/D.JSON", "\u{feff}{\r\n\"a\": 1,\r\n\"b\": ]}")
        .moonrail("run g")
        .fails(1, &["g/Data/D.JSON:3"]);
    folder
        .write("g/Data/D.JSON", "{\"a\": 1,\n\"a\": 2}")
        .moonrail("run g")
        .fails(1, &["D.JSON:2", "\"a\" is there twice"]);
    folder.write("g/Data/D.JSON", b"{\n\"a\": \"\xe9\"}").moonrail("run g").fails(1, &["D.JSON:2", "UTF-8"]);
    folder.write("g/Data/D.JSON", "[".repeat(100_000)).moonrail("run g").fails(1, &["D.JSON:1", "nest"]);
}

#[test]
fn a_missing_module_and_a_cycle_are_named() {
    let folder = Folder::with_game("require('a')");
    folder.write("g/a.lua", "require('b')").write("g/b.lua", "\nrequire('a')").write("g/utils.lua", "");
    folder.moonrail("run g").fails(1, &["g/b.lua:2", "g/a.lua -> g/b.lua -> g/a.lua"]);
    folder.write("g/b.lua", "require('util')").moonrail("run g").fails(1, &["g/b.lua:1", "did you mean \"utils\""]);
}

#[test]
fn mods_load_by_dependencies_then_by_id_and_never_clash() {
    let folder = Folder::with_game("");
    for id in ["a", "b", "c", "d"] {
        folder.add_mod(id, SAY).write(&format!("{id}/util.lua"), format!("return '{id}'"));
    }
    folder
        .manifest("a", r#""depends": {"c": "^1.0"}, "optional": {"absent": "*"}"#)
        .manifest("b", r#""optional": {"d": "*"}"#);
    for order in ["a --mod b --mod c --mod d", "d --mod c --mod b --mod a"] {
        let output = folder.moonrail(&format!("run g --ticks 1 --mod {order}")).ok();
        assert_eq!(output.lines(), ["c\tnil", "a\tnil", "d\tnil", "b\tnil"]);
    }
}

#[test]
fn a_mod_that_cannot_load_is_left_out_with_the_reason() {
    let cases = [
        (r#""depends": {"absent": "*"}"#, "needs \"absent\" *, which is not installed"),
        (r#""depends": {"fine": ">=2"}"#, "needs \"fine\" >=2, but its version is 1.0.0"),
        (r#""depends": {"m": "*"}"#, "circle of dependencies: m -> m"),
        (r#""conflicts": {"fine": "*"}"#, "conflicts with \"fine\""),
        (r#""dependencies": {}"#, "m/mod.json:1: unknown field \"dependencies\" (did you mean \"depends\"?"),
        (r#""kind": "mdo""#, "kind: unknown variant `mdo`"),
    ];
    for (more, reason) in cases {
        let folder = Folder::with_game("");
        folder.add_mod("fine", "print('fine')").add_mod("m", "print('m')").manifest("m", more);
        let output = folder.moonrail("run g --mod m --mod fine --ticks 3").fails(1, &[reason]);
        assert_eq!((output.lines(), &output.json()["ticks"]), (vec!["fine"], &3.into()));
    }
}

#[test]
fn one_id_twice_is_left_out() {
    let folder = Folder::with_game("");
    folder.add_mod("m", "print('m')").write("twin/mod.json", folder.read("m/mod.json"));
    let output = folder.moonrail("run g --mod m --mod twin --ticks 1").fails(1, &["twin", "is also that of m"]);
    assert_eq!(output.lines(), [""; 0]);
    assert_eq!(folder.moonrail("run g --mod m --mod ./m --ticks 1").ok().lines(), ["m"]);
}

#[test]
fn an_installed_package_cannot_stand_in_for_a_bundled_one() {
    let folder = Folder::new();
    folder
        .write("home/mods/x/mod.json", r#"{"id": "lib", "version": "1.0.0"}"#)
        .write("home/mods/x/main.lua", "print('in')");
    assert_eq!(folder.moonrail("run space_cowboy --ticks 1").ok().lines(), [""; 0]);
    assert!(folder.moonrail("mods").ok().out.contains("the id \"lib\" is also that of"));
}

#[test]
fn zips_and_odd_paths_work() {
    let folder = Folder::with_game("");
    let manifest: &[u8] = br#"{"id": "z", "version": "1.0.0"}"#;
    let entries = [
        ("z-1/mod.json", manifest),
        ("z-1/main.lua", b"print('zip')"),
        ("__MACOSX/z-1/._main.lua", b"\0"),
        ("z-1/.DS_Store", b""),
    ];
    folder.zip("мои моды/模组 1.zip", &entries).zip("home/mods/z.zip", &entries);
    assert_eq!(folder.moonrail("run g --ticks 1 --mod 'мои моды/模组 1.zip'").ok().lines(), ["zip"]);
    assert_eq!(folder.moonrail("run g --ticks 1 --mod z").ok().lines(), ["zip"]);
    folder.zip("bomb.zip", &[("mod.json", manifest), ("big.json", &vec![b' '; 257 << 20])]);
    folder.moonrail("run g --ticks 1 --mod bomb.zip").fails(1, &["bomb.zip", "256 MB"]);
}

#[test]
fn patches_are_checked_against_what_they_change() {
    let folder = Folder::with_game(
        "local d = data.g.d print(d.speed, d.kinds.rock.size, d.kinds.ice and d.kinds.ice.size, #d.list)",
    );
    let data = r#"{"speed": 1, "list": [1, 2], "kinds": {"rock": {"size": 1, "hard": true}, "bush": {"size": 2, "hard": false}}}"#;
    folder.write("g/data/d.json", data).manifest("m", r#""depends": {"g": "*"}"#);
    let run = |patch: &str| folder.write("m/patches/g/d.json", patch).moonrail("run g --mod m --ticks 1");
    let good = run(r#"{"speed": 5, "list": [7], "kinds": {"rock": {"size": 3}, "ice": {"size": 4, "hard": true}}}"#);
    assert_eq!(good.ok().lines(), ["5\t3\t4\t1"]);
    let bad =
        run("{\"list\": [],\n\"sped\": 5}").fails(1, &["m/patches/g/d.json:2", "\"sped\"", "did you mean \"speed\""]);
    assert_eq!(bad.lines(), ["1\t1\tnil\t2"]);
    run(r#"{"speed": "fast"}"#).fails(1, &["speed: expected a number, got a string"]);
    run(r#"{"kinds": {"rok": {"size": 3}}}"#).fails(1, &["did you mean \"rock\""]);
    run(r#"{"kinds": {"rock": {"sise": 3}}}"#).fails(1, &["kinds.rock.sise", "did you mean \"size\""]);
    run(r#"{"kinds": {"ice": {"size": "big", "hard": true}}}"#).fails(1, &["kinds.ice.size: expected a number"]);
    run(r#"{"kinds": {"ice": {"sise": 1, "hard": true}}}"#).fails(1, &["kinds.ice.sise", "did you mean \"size\""]);
}

#[test]
fn levels_come_from_packages_the_player_and_files() {
    let folder =
        Folder::with_game("print(game.level(), table.concat(levels.list(), ' '), levels.get('bad').error ~= nil)");
    folder.write("g/levels/g/l10.json", "{}").write("g/levels/g/l2.txt", "{}").write("home/levels/g/bad.json", "{");
    folder.manifest("m", r#""depends": {"g": "*"}"#).write("m/levels/g/extra.json", "{}").write("my level.txt", "{}");
    assert_eq!(folder.moonrail("run g --mod m --ticks 0").ok().lines(), ["l2\tl2 l10 extra bad\ttrue"]);
    assert!(folder.moonrail("run g --level 'my level.txt' --ticks 0").ok().out.starts_with("my level\t"));
    folder.moonrail("run g --level bad").fails(1, &["bad.json:1"]);
    folder.moonrail("run g --level l11").fails(2, &["did you mean \"l10\""]);
}

const COMPOSED: &str = "caf\u{e9}";
const DECOMPOSED: &str = "cafe\u{301}";

#[test]
fn names_match_in_either_unicode_normal_form() {
    for (stored, typed) in [(DECOMPOSED, COMPOSED), (COMPOSED, DECOMPOSED), (DECOMPOSED, DECOMPOSED)] {
        let main = format!(
            "local level = levels.get('{typed}')
             print(require('{typed}.{typed}'), level.data.n, level == levels.get(game.level()), #levels.list())
             print(data.g['{COMPOSED}'].n, draw.image_size('{typed}.jpg'))"
        );
        let files = [
            ("g/mod.json".into(), br#"{"id": "g", "version": "1.0.0", "kind": "game"}"#.to_vec()),
            ("g/main.lua".into(), main.into_bytes()),
            (format!("g/{stored}/{stored}.lua"), b"return 'module'".to_vec()),
            (format!("g/{stored}.jpg"), crate::images::photograph(1)),
            (format!("g/data/{stored}.json"), br#"{"n": 1}"#.to_vec()),
            (format!("g/levels/g/{stored}.json"), br#"{"n": 1}"#.to_vec()),
        ];
        let folder = Folder::new();
        for (name, bytes) in &files {
            folder.write(name, bytes);
        }
        folder.zip("g.zip", &files.each_ref().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
        for game in ["g", "g.zip"] {
            let output = folder.moonrail(&format!("run {game} --level {typed} --ticks 1 --record r")).ok();
            assert_eq!(output.lines(), ["module\t1\ttrue\t1", "1\t64\t32"]);
            assert_eq!(folder.moonrail("replay r --verify").ok().json()["hash"], output.json()["hash"]);
        }

        folder.manifest("m", r#""depends": {"g": "*"}"#).write(&format!("m/patches/g/{typed}.json"), r#"{"n": 2}"#);
        folder.write(&format!("home/levels/g/{typed}.json"), r#"{"n": 3}"#);
        let output = folder.moonrail(&format!("run g --mod m --level {} --ticks 1", stored.to_uppercase())).ok();
        assert_eq!(output.lines(), ["module\t3\ttrue\t1", "2\t64\t32"]);
    }
}

#[test]
fn two_files_that_some_systems_cannot_tell_apart_are_an_error() {
    let manifest: &[u8] = br#"{"id": "g", "version": "1.0.0", "kind": "game"}"#;
    for (other, difference) in [(DECOMPOSED, "another Unicode normal form"), ("CAF\u{c9}", "another letter case")] {
        let folder = Folder::new();
        let names = [COMPOSED, other].map(|name| format!("{name}.lua"));
        folder.zip("g.zip", &[("mod.json", manifest), (&names[0], b"return 1"), (&names[1], b"return 2")]);
        folder.moonrail("run g.zip").fails(1, &[&format!("g.zip/{COMPOSED}.lua"), difference]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_players_levels_that_differ_only_in_normal_form_are_both_listed() {
    let folder = Folder::with_game(&format!(
        "print(#levels.list(), levels.get('{COMPOSED}').data.n, levels.get('{DECOMPOSED}').data.n, levels.get('\\255'))"
    ));
    folder.write(&format!("home/levels/g/{COMPOSED}.json"), r#"{"n": 1}"#);
    folder.write(&format!("home/levels/g/{DECOMPOSED}.json"), r#"{"n": 2}"#);
    assert_eq!(folder.printed(0), ["2\t1\t2\tnil"]);
}
