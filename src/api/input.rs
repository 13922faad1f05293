//! `input`

use super::*;
use crate::sim::input::{Key, KeySet};
use crate::suggest::unknown;
use crate::view::Cursor;
use glam::Vec2;

choices!(Cursor, "cursor" { "arrow" => Arrow, "hand" => Hand, "crosshair" => Crosshair, "hidden" => Hidden });

/// The keys of an action: the calling package's own, or else that of the first package that has one by the name.
struct Action(KeySet, usize);

from_lua!(Action, "string", |value, state| {
    let name = <&str>::from_lua(value, state)?;
    let mut named = state.actions.iter().enumerate().filter(|(_, action)| action.name == name).peekable();
    let first = *named.peek().ok_or_else(|| {
        format!("{} in data/input.json", unknown("action", name, state.actions.iter().map(|action| &action.name)))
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
        fn down(state, action: Action) -> bool {
            Ok(state.input.down.meets(action.0))
        }

        /// Whether it began in this tick.
        fn pressed(state, action: Action) -> bool {
            Ok(state.input.pressed.meets(action.0))
        }

        /// Like `pressed`, but also while a held key repeats.
        fn repeated(state, action: Action) -> bool {
            Ok(state.input.repeated.meets(action.0))
        }

        /// Whether it ended in this tick.
        fn released(state, action: Action) -> bool {
            Ok(state.input.released.meets(action.0))
        }

        /// -1, 0 or 1, from two opposite actions.
        fn axis(state, negative: Action, positive: Action) -> f64 {
            Ok(f64::from(state.input.down.meets(positive.0)) - f64::from(state.input.down.meets(negative.0)))
        }

        /// The names of the keys that an action is bound to, for hints.
        fn keys(state, action: Action) -> Vec<&str> {
            Ok(state.actions[action.1].keys.iter().map(|key| key.name()).collect())
        }

        /// The keys and buttons that were pressed or repeated in this tick, for text fields and rebinding.
        fn typed_keys(state) -> Vec<&str> {
            Ok(state.input.repeated.keys().map(Key::name).collect())
        }

        /// The text that was typed in this tick.
        fn text(state) -> String {
            Ok(state.input.text.clone())
        }

        /// On the canvas. `camera.to_world` takes it from there.
        fn pointer(state) -> Vec2 {
            Ok(state.input.pointer)
        }

        /// Notches turned in this tick; positive is away from the player.
        fn wheel(state) -> f32 {
            Ok(state.input.wheel)
        }

        /// Whether the window has the focus.
        fn focused(state) -> bool {
            Ok(state.input.focused)
        }

        play set_cursor(state, cursor: Cursor) -> () {
            state.cursor = cursor;
            Ok(())
        }
    }
}
