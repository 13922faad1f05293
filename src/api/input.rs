//! `input`

use super::*;
use crate::input::{FULL, Input, Key, KeySet, MAX_CLIPBOARD, PLAYERS, Player, RESERVED_KEYS, Rumble};
use crate::suggest::unknown;
use crate::view::Cursor;
use glam::Vec2;

choices!(Cursor, "cursor" { "arrow" => Arrow, "hand" => Hand, "crosshair" => Crosshair, "hidden" => Hidden, "locked" => Locked });

/// An action that a script named.
struct Action {
    keys: KeySet,
    /// In the simulation's list of actions.
    index: usize,
}

from_lua!(Action, "string", |value, state| find_action(value, state));

/// The calling package's own action, or else that of the first package that has one by the name.
fn find_action(value: Value, state: &mut State) -> Result<Action, BadValue> {
    let name = <&str>::from_lua(value, state)?;
    let actions = &state.simulation.actions;
    let mut candidates = (0..actions.len()).filter(|&index| actions[index].name == name);
    let Some(mut index) = candidates.next() else {
        let names = actions.iter().map(|action| &action.name);
        return Err(format!("{} in data/input.json", unknown("action", name, names)).into());
    };
    // Finding the caller walks the stack, so it is done only where packages share the name.
    if candidates.next().is_some()
        && let Some(caller) = value.lua.caller()
        && let Some(own) = actions.iter().position(|action| action.name == name && action.package == caller)
    {
        index = own;
    }
    Ok(Action { keys: KeySet::of(actions[index].keys.iter().copied()), index })
}

/// Scripts count from 1, and this from 0.
pub struct PlayerNumber(usize);

from_lua!(PlayerNumber, "integer", |value, _| {
    let index = (0..PLAYERS).find(|&index| value.number() == Some(index as f64 + 1.0));
    index.map(Self).ok_or_else(|| expected("a player's number, from 1 to 4", value))
});

options! {
    /// How a pad shakes.
    struct Shaking {
        /// From 0 to 1; 1 by default. 0 stops it.
        strength: Fraction,
        /// How long it lasts, up to 16; 0.2 by default.
        seconds: Rate,
        /// Whose pad shakes, from 1 to 4. By default all do.
        player: PlayerNumber,
    }
}

/// That one, or else all.
fn players(input: &Input, player: Option<PlayerNumber>) -> &[Player] {
    player.map_or(&input.players, |PlayerNumber(index)| &input.players[index..=index])
}

fn strength(players: &[Player], action: &Action) -> f64 {
    let strongest = players.iter().map(|player| player.strength(action.keys)).max().unwrap_or_default();
    f64::from(strongest) / f64::from(FULL)
}

/// A letter such as ß, whose capital is two letters, stays as it is.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(letter)
}

module! {
    /// The keyboard, the mouse and gamepads. A script asks about named actions, so that players can choose other keys for
    /// them. A package declares its actions in `data/input.json`, as in
    /// `{"jump": ["space", "mouse_left"], "left": ["a"], "right": ["d"]}`. `docs/formats.md` lists the keys.
    ///
    /// A pad's buttons, triggers and stick directions are keys too. A call with a `player`, from 1 to 4, asks only about
    /// that player's pad, and for player 1 also about the keyboard and the mouse. Without one, it asks about all.
    ///
    /// ```lua
    /// local x, jumps = 0, 0
    ///
    /// events.on("tick", function(dt)
    ///   x = x + input.axis("left", "right") * 5 * dt
    ///   if input.pressed("jump") then
    ///     jumps = jumps + 1
    ///   end
    /// end)
    /// ```
    MODULE = "input" {
        /// Returns whether a key of the action is held down.
        fn down([input], action: Action, player: Option<PlayerNumber>) -> bool {
            Ok(players(input, player).iter().any(|player| player.down.intersects(action.keys)))
        }

        /// Returns whether a key of the action went down in this tick.
        fn pressed([input], action: Action, player: Option<PlayerNumber>) -> bool {
            Ok(players(input, player).iter().any(|player| player.pressed.intersects(action.keys)))
        }

        /// Like `pressed`, but also true each time that a held key repeats.
        fn repeated([input], action: Action, player: Option<PlayerNumber>) -> bool {
            Ok(players(input, player).iter().any(|player| player.repeated.intersects(action.keys)))
        }

        /// Returns whether a key of the action came up in this tick.
        fn released([input], action: Action, player: Option<PlayerNumber>) -> bool {
            Ok(players(input, player).iter().any(|player| player.released.intersects(action.keys)))
        }

        /// Returns how far the action is pushed, from 0 to 1. A stick or a trigger gives the values between, and counts as
        /// down from about a half.
        fn strength([input], action: Action, player: Option<PlayerNumber>) -> f64 {
            Ok(strength(players(input, player), &action))
        }

        /// Returns the strength of `positive` less that of `negative`: -1 or 1 while one is held, and 0 for both or
        /// neither.
        fn axis([input], negative: Action, positive: Action, player: Option<PlayerNumber>) -> f64 {
            let players = players(input, player);
            Ok(strength(players, &positive) - strength(players, &negative))
        }

        /// Returns whether the player has a pad plugged in or, with no `player`, whether any has. A new pad goes to the
        /// first player who has none.
        fn has_pad([input], player: Option<PlayerNumber>) -> bool {
            Ok(players(input, player).iter().any(|player| player.has_pad))
        }

        /// Returns whether the last press was on a pad, and not on the keyboard or the mouse.
        fn uses_pad([input]) -> bool {
            Ok(input.uses_pad)
        }

        /// Returns the names of the action's keys, so that a hint can show them. Those of the device in use come first.
        fn keys([input, actions], action: Action) -> Vec<&str> {
            let mut keys = actions[action.index].keys.clone();
            keys.sort_by_key(|key| key.is_on_pad() != input.uses_pad);
            Ok(keys.into_iter().map(Key::name).collect())
        }

        /// Returns the letter that the player's layout has on a key, as a capital, or nil if the key's name says it.
        /// Keys are named for their positions on a US keyboard, so `"w"` gives `"Z"` on a French one. The layout is
        /// known from the first tick on.
        fn key_label([input], key: &str) -> Option<String> {
            let label = input.labels.iter().find(|label| label.key.name() == key);
            Ok(label.map(|label| capital(label.letter).into()))
        }

        /// Returns the names of all keys and mouse buttons that went down or repeated in this tick. It is for text
        /// fields, and for letting the player choose a key.
        fn typed_keys([input]) -> Vec<&str> {
            let typed = input.players.iter().map(|player| player.repeated).fold(KeySet::default(), KeySet::union);
            Ok(typed.keys().map(Key::name).collect())
        }

        /// Returns the names of the keys that the window keeps for itself. No action ever gets them.
        fn reserved_keys([]) -> Vec<&str> {
            Ok(RESERVED_KEYS.into())
        }

        /// Returns the text that was typed or pasted in this tick, which is empty if there was none. Only the player can
        /// paste, and only pasted text has line breaks. Call it in each tick in which text is wanted, and in no others:
        /// Windows' input method, for languages such as Japanese, is on only then.
        fn text([input, tick, reads, presentation]) -> String {
            presentation.takes_text = true;
            if !input.text.is_empty() {
                reads.note_text(tick);
            }
            Ok(input.text.clone())
        }

        /// Puts text of up to 256 KB on the clipboard. It does nothing in a replay, or while the window has no focus.
        play copy([effects, quotas], text: String) -> () {
            if text.len() > MAX_CLIPBOARD {
                return Err(format!("past the limit of {} KB for the clipboard", MAX_CLIPBOARD >> 10));
            }
            request(effects, quotas, Request::Copy { text })
        }

        /// Shakes pads that have a motor, in place of what they were doing. It does nothing in a replay, or while the
        /// window has no focus.
        play rumble([effects, quotas], shaking: Option<Shaking>) -> () {
            let Shaking { strength, seconds, player } = shaking.unwrap_or_default();
            let rumble = Rumble {
                strength: strength.map_or(1.0, f32::from),
                seconds: seconds.map_or(0.2, f32::from),
                player: player.map(|PlayerNumber(index)| index + 1),
            };
            request(effects, quotas, Request::Rumble(rumble))
        }

        /// Returns where the pointer is, in canvas units. `camera.to_world` converts that to a point in the world.
        /// Until its place is known, as with no window, it is in the middle of the canvas.
        fn pointer([input]) -> Vec2 {
            Ok(input.pointer)
        }

        /// Returns how far the mouse moved in this tick while the cursor was `"locked"`, in the mouse's own units, which
        /// are about pixels. Positive is right and down. It does not stop at the edge of the screen.
        fn motion([input]) -> Vec2 {
            Ok(input.motion)
        }

        /// Returns how many notches the mouse wheel turned in this tick. Positive is away from the player.
        fn wheel([input]) -> f32 {
            Ok(input.wheel)
        }

        /// Returns whether the window has the keyboard focus.
        fn focused([input]) -> bool {
            Ok(input.focused)
        }

        /// Sets the pointer's shape until the next call. It is `"arrow"` at first. `"locked"` is for mouse look: it
        /// hides the pointer and keeps it in the window, `input.pointer` stands still, and `input.motion` follows the
        /// mouse. The pointer is free while the run is paused, the tools are open or the window has no focus.
        play set_cursor([world, presentation, overrides, content], cursor: Cursor), lua -> () {
            overrides.make(calling_mod(lua, content), world, presentation, |_, shown| shown.cursor = cursor);
            Ok(())
        }
    }
}
