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
        && let Some(caller) = value.lua.callers().next()
        && let Some(own) = actions.iter().position(|action| action.name == name && action.package == caller)
    {
        index = own;
    }
    Ok(Action { keys: KeySet::of(actions[index].keys.iter().copied()), index })
}

module! {
    /// Named actions and the pointer. A package binds its actions in `data/input.json`, as in
    /// `{"jump": ["space", "mouse_left"]}`, and players can bind them anew. `docs/formats.md` lists the keys.
    MODULE = "input" {
        /// Whether it is held.
        fn down([input], action: Action) -> bool {
            Ok(input.down.meets(action.keys))
        }

        /// Whether it began in this tick.
        fn pressed([input], action: Action) -> bool {
            Ok(input.pressed.meets(action.keys))
        }

        /// Like `pressed`, but also while a held key repeats.
        fn repeated([input], action: Action) -> bool {
            Ok(input.repeated.meets(action.keys))
        }

        /// Whether it ended in this tick.
        fn released([input], action: Action) -> bool {
            Ok(input.released.meets(action.keys))
        }

        /// -1, 0 or 1, from two opposite actions.
        fn axis([input], negative: Action, positive: Action) -> f64 {
            Ok(f64::from(input.down.meets(positive.keys)) - f64::from(input.down.meets(negative.keys)))
        }

        /// The names of the keys that an action is bound to, for hints.
        fn keys([actions], action: Action) -> Vec<&str> {
            Ok(actions[action.index].keys.iter().map(|key| key.name()).collect())
        }

        /// The keys and buttons that were pressed or repeated in this tick, for text fields and rebinding.
        fn typed_keys([input]) -> Vec<&str> {
            Ok(input.repeated.keys().map(Key::name).collect())
        }

        /// The keys that the window keeps for itself, and that no action ever gets.
        fn reserved_keys([]) -> Vec<&str> {
            Ok(RESERVED_KEYS.into())
        }

        /// The text that was typed in this tick.
        fn text([input]) -> String {
            Ok(input.text.clone())
        }

        /// On the canvas. `camera.to_world` takes it from there.
        fn pointer([input]) -> Vec2 {
            Ok(input.pointer)
        }

        /// Notches turned in this tick; positive is away from the player.
        fn wheel([input]) -> f32 {
            Ok(input.wheel)
        }

        /// Whether the window has the focus.
        fn focused([input]) -> bool {
            Ok(input.focused)
        }

        play set_cursor([presentation], cursor: Cursor) -> () {
            presentation.cursor = cursor;
            Ok(())
        }
    }
}
