//! `input`

use super::*;
use crate::input::{Key, KeySet, RESERVED_KEYS};
use crate::suggest::unknown;
use crate::view::Cursor;
use glam::Vec2;

choices!(Cursor, "cursor" { "arrow" => Arrow, "hand" => Hand, "crosshair" => Crosshair, "hidden" => Hidden });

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

module! {
    /// The keyboard and the mouse. A script asks about named actions, so that players can choose other keys for them. A
    /// package declares its actions in `data/input.json`, as in
    /// `{"jump": ["space", "mouse_left"], "left": ["a"], "right": ["d"]}`. `docs/formats.md` lists the keys.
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
        fn down([input], action: Action) -> bool {
            Ok(input.down.intersects(action.keys))
        }

        /// Returns whether a key of the action went down in this tick.
        fn pressed([input], action: Action) -> bool {
            Ok(input.pressed.intersects(action.keys))
        }

        /// Like `pressed`, but also true each time that a held key repeats.
        fn repeated([input], action: Action) -> bool {
            Ok(input.repeated.intersects(action.keys))
        }

        /// Returns whether a key of the action came up in this tick.
        fn released([input], action: Action) -> bool {
            Ok(input.released.intersects(action.keys))
        }

        /// Returns -1 while the action `negative` is held, 1 while `positive` is, and 0 for both or neither.
        fn axis([input], negative: Action, positive: Action) -> f64 {
            Ok(f64::from(input.down.intersects(positive.keys)) - f64::from(input.down.intersects(negative.keys)))
        }

        /// Returns the names of the action's keys, so that a hint can show them.
        fn keys([actions], action: Action) -> Vec<&str> {
            Ok(actions[action.index].keys.iter().map(|key| key.name()).collect())
        }

        /// Returns the names of all keys and mouse buttons that went down or repeated in this tick. It is for text
        /// fields, and for letting the player choose a key.
        fn typed_keys([input]) -> Vec<&str> {
            Ok(input.repeated.keys().map(Key::name).collect())
        }

        /// Returns the names of the keys that the window keeps for itself. No action ever gets them.
        fn reserved_keys([]) -> Vec<&str> {
            Ok(RESERVED_KEYS.into())
        }

        /// Returns the text that was typed in this tick, which is empty if there was none.
        fn text([input]) -> String {
            Ok(input.text.clone())
        }

        /// Returns where the pointer is, in canvas units. `camera.to_world` converts that to a point in the world.
        fn pointer([input]) -> Vec2 {
            Ok(input.pointer)
        }

        /// Returns how many notches the mouse wheel turned in this tick. Positive is away from the player.
        fn wheel([input]) -> f32 {
            Ok(input.wheel)
        }

        /// Returns whether the window has the keyboard focus.
        fn focused([input]) -> bool {
            Ok(input.focused)
        }

        /// Sets the pointer's shape until the next call. It is `"arrow"` at first.
        play set_cursor([world, presentation, overrides, content], cursor: Cursor), lua -> () {
            overrides.make(calling_mod(lua, content), world, presentation, |_, shown| shown.cursor = cursor);
            Ok(())
        }
    }
}
