//! The bundled games through the binary. Their rules have specs of their own.

use crate::support::{Folder, Game, project};
use moonrail::session::Launch;
use serde_json::Value as Json;

fn each_seed(folder: &Folder, options: &str) -> Vec<Json> {
    let output = folder.moonrail(&format!("run space_cowboy {options}")).ok();
    output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_autopilot_reaches_200_metres_a_second_within_five_minutes_on_100_seeds() {
    let folder = Folder::new();
    let finish = "events.on('space_cowboy.section', function()
        local track = data.space_cowboy.track
        sections = (sections or 0) + 1
        if track.start_speed + track.speed_step * sections >= 200 then game.set_outcome('won') end
      end)";
    folder.manifest("finish", r#""depends": {"space_cowboy": "*"}"#).write("finish/main.lua", finish);
    let runs = each_seed(&folder, "--seeds 1..100 --ticks 18000 --set autopilot=true --mod finish");
    assert_eq!(runs.len(), 100);
    for run in runs {
        assert!(run["outcome"] == "won" && run["result"]["speed"].as_f64() >= Some(200.0), "{run}");
    }
}

#[test]
fn a_pod_that_nobody_steers_or_that_hugs_an_edge_crashes() {
    let folder = Folder::new();
    for steps in ["[]", r#"[{"tick": 1, "down": "a"}]"#, r#"[{"tick": 1, "down": "right"}]"#] {
        for run in each_seed(folder.write("i.json", steps), "--seeds 1..20 --ticks 3600 --input i.json") {
            let number = |name: &str| run["result"][name].as_f64().unwrap();
            assert!(run["outcome"] == "lost" && number("speed") == 45.0 + 5.0 * number("sections"), "{steps} {run}");
            assert!(
                number("peak_speed") >= number("speed") - 5.0 && number("score") > 0.0 && number("time") > 1.0,
                "{run}"
            );
        }
    }
}

#[test]
fn ten_minutes_of_space_cowboy_are_a_small_recording() {
    let folder = Folder::new();
    folder.manifest("steady", r#""depends": {"space_cowboy": "*"}"#);
    folder.write("steady/patches/space_cowboy/track.json", r#"{"speed_step": 1}"#);
    let recorded = folder
        .moonrail("run space_cowboy --seed 1 --ticks 36000 --set autopilot=true --mod steady --record r.replay")
        .ok();
    assert_eq!(recorded.json()["ticks"], 36000);
    assert!(folder.path("r.replay").metadata().unwrap().len() < 200_000);
    assert_eq!(folder.moonrail("replay r.replay --verify").ok().out, recorded.out);
}

#[test]
fn a_design_wins_whatever_the_order_of_its_beams_and_their_ends() {
    let folder = Folder::new();
    let mut design = moonrail::file::read_json(&project("scripts/puente/designs/03-zigzag.json")).unwrap();
    let run = |design: &Json| {
        folder.write("d.json", design.to_string()).moonrail("run puente --seed 1 --level 03-zigzag --load d.json").ok()
    };
    let first = run(&design);
    assert_eq!((&first.json()["outcome"], &first.json()["result"]["broken"]), (&"won".into(), &0.into()));
    let beams = design["beams"].as_array_mut().unwrap();
    beams.reverse();
    beams.iter_mut().for_each(|beam| beam.as_array_mut().unwrap().swap(0, 1));
    assert_eq!(run(&design).out, first.out);
}

#[test]
fn a_bad_level_or_design_is_named_with_its_cause() {
    let folder = Folder::new();
    let designs =
        [("[[[16, 18], [16, 18]]]", "no length"), ("[[[16, 18], [26, 18]]]", "long"), ("[[[16, 18]]]", "beam")];
    for (beams, cause) in designs {
        folder
            .write("d.json", format!(r#"{{"beams": {beams}}}"#))
            .moonrail("run puente --load d.json")
            .fails(1, &["error: d.json", cause]);
    }
    folder.write("l.txt", std::fs::read(project("levels/puente/01-first-triangle.json")).unwrap());
    folder
        .replace("l.txt", "\"budget\"", "\"money\"")
        .moonrail("run puente --level l.txt")
        .fails(1, &["error: l.txt", "budget"]);
}

#[test]
fn reloading_a_bundled_game_changes_nothing_in_its_run() {
    for (id, set) in
        [("space_cowboy", vec![("autopilot".into(), true.into())]), ("puente", Vec::new()), ("firefly", Vec::new())]
    {
        let result = |reloads: bool| {
            let folder = Folder::new();
            folder.moonrail(&format!("copy {id} g")).ok();
            let document =
                moonrail::file::read_json(&project("scripts/puente/designs/01-first-triangle.json")).unwrap();
            let loaded = Some(moonrail::state::Loaded { file: "d.json".into(), document });
            let launch =
                Launch { game: folder.path("g").display().to_string(), set: set.clone(), loaded, ..Launch::default() };
            let mut game = Game::launch(folder, launch);
            for _ in 0..4 {
                game.tick(220);
                if reloads {
                    game.folder.write("g/main.lua", format!("-- again\n{}", game.folder.read("g/main.lua")));
                    game.reloaded();
                }
            }
            let summary = game.session.summary();
            (summary.result, summary.outcome)
        };
        assert_eq!(result(true), result(false), "{id}");
    }
}
