//! `input`

use super::*;
use crate::input::{Key, KeySet, RESERVED_KEYS};
use crate::suggest::unknown;
use crate::view::Cursor;
use glam::Vec2;

choices!(Cursor, "cursor" { "arrow" => Arrow, "hand" => Hand, "crosshair" => Crosshair, "hidden" => Hidden });

/// The keys of an action: the calling package's own, or else that of the first package that has one by the name.
struct Action(KeySet, usize);

from_lua!(Action, "string", |value, state| {
    let name = <&str>::from_lua(value, state)?;
    let mut named = state.simulation.actions.iter().enumerate().filter(|(_, action)| action.name == name).peekable();
    let first = *named.peek().ok_or_else(|| {
        format!(
            "{} in data/input.json",
            unknown("action", name, state.simulation.actions.iter().map(|action| &action.name))
        )
    })?;
    let own = (named.clone().count() > 1).then(|| value.lua.callers().next()).flatten();
    let (place, action) = own.and_then(|own| named.find(|(_, action)| action.package == own)).unwrap_or(first);
    Ok(Self(KeySet::of(action.keys.iter().copied()), place))
});

module! {
    /// Named actions and the pointer. A package binds its actions in `data/input.json`, as in
    /// `{"jump": ["space", "mouse_left"]}`, and players can bind them anew. `docs/formats.md` lists the keys.
    MODULE = "input" {
        /// Whether it is held.
        fn down([input], action: Action) -> bool {
            Ok(input.down.meets(action.0))
        }

        /// Whether it began in this tick.
        fn pressed([input], action: Action) -> bool {
            Ok(input.pressed.meets(action.0))
        }

        /// Like `pressed`, but also while a held key repeats.
        fn repeated([input], action: Action) -> bool {
            Ok(input.repeated.meets(action.0))
        }

        /// Whether it ended in this tick.
        fn released([input], action: Action) -> bool {
            Ok(input.released.meets(action.0))
        }

        /// -1, 0 or 1, from two opposite actions.
        fn axis([input], negative: Action, positive: Action) -> f64 {
            Ok(f64::from(input.down.meets(positive.0)) - f64::from(input.down.meets(negative.0)))
        }

        /// The names of the keys that an action is bound to, for hints.
        fn keys([actions], action: Action) -> Vec<&str> {
            Ok(actions[action.1].keys.iter().map(|key| key.name()).collect())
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
