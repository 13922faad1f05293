//! Decides who gets each input event: the game, a panel, or the window itself.

use super::actions::{Action, SECOND};
use crate::sim::input::{InputEvent, Key};
use crate::view::Rect;
use glam::Vec2;

/// The window keeps these from every game.
const RESERVED_KEYS: [&str; 6] = ["f1", "f5", "f6", "f7", "f8", "f11"];

#[derive(Debug, PartialEq)]
pub enum Route {
    Game(InputEvent),
    Window(Action),
    /// The left button went down on a panel.
    Press,
    /// It came up again, anywhere.
    Release,
}

#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    pub panels: &'a [Rect],
    pub is_typing: bool,
    pub is_paused: bool,
    pub is_halted: bool,
    pub is_replay: bool,
}

#[derive(Default)]
pub struct Router {
    /// In canvas units, once it has moved.
    pub pointer: Option<Vec2>,
    /// What the game holds. It hears each of these come up, wherever the pointer or the typing has gone since.
    given: Vec<Key>,
    /// Where the game believes the pointer to be.
    given_pointer: Option<Vec2>,
    panel_is_pressed: bool,
    shift: bool,
}

fn is_button(key: Key) -> bool {
    key.name().starts_with("mouse_")
}

impl Router {
    pub fn route(&mut self, event: InputEvent, situation: Situation) -> Vec<Route> {
        match event {
            InputEvent::Pointer(position) => {
                self.pointer = Some(position);
                self.share_pointer(situation).into_iter().collect()
            }
            InputEvent::Wheel(_) if self.panel_has_pointer(situation) => Vec::new(),
            InputEvent::Text(_) if situation.is_typing => Vec::new(),
            InputEvent::Down(key) if is_button(key) && self.panel_has_pointer(situation) => {
                let is_left = key.name() == "mouse_left";
                self.panel_is_pressed |= is_left;
                is_left.then_some(Route::Press).into_iter().collect()
            }
            InputEvent::Down(key) if is_button(key) => {
                self.given.push(key);
                // A panel may have closed under a pointer that has not moved since.
                self.share_pointer(situation).into_iter().chain([Route::Game(event)]).collect()
            }
            InputEvent::Down(key) => self.key_down(key, situation).into_iter().collect(),
            InputEvent::Repeat(key) if self.given.contains(&key) => vec![Route::Game(event)],
            InputEvent::Repeat(key) => {
                let repeats = |action: &Action| matches!(action, Action::Step(_) | Action::Skip(_));
                self.action(key, situation).filter(repeats).map(Route::Window).into_iter().collect()
            }
            InputEvent::Up(key) => self.key_up(key).into_iter().collect(),
            InputEvent::Focus(false) => {
                (self.given, self.shift) = Default::default();
                let release = std::mem::take(&mut self.panel_is_pressed).then_some(Route::Release);
                release.into_iter().chain([Route::Game(event)]).collect()
            }
            _ => vec![Route::Game(event)],
        }
    }

    /// A drag stays with whoever it began on.
    pub fn panel_has_pointer(&self, situation: Situation) -> bool {
        let is_over = self.pointer.is_some_and(|at| situation.panels.iter().any(|panel| panel.contains(at)));
        self.panel_is_pressed || is_over && !self.given.iter().copied().any(is_button)
    }

    fn share_pointer(&mut self, situation: Situation) -> Option<Route> {
        let position = self.pointer.filter(|_| !self.panel_has_pointer(situation))?;
        (self.given_pointer.replace(position) != Some(position)).then_some(Route::Game(InputEvent::Pointer(position)))
    }

    fn key_down(&mut self, key: Key, situation: Situation) -> Option<Route> {
        self.shift |= key.name() == "shift";
        if let Some(action) = self.action(key, situation) {
            return Some(Route::Window(action));
        }
        self.given.extend((!situation.is_typing).then_some(key));
        (!situation.is_typing).then_some(Route::Game(InputEvent::Down(key)))
    }

    fn key_up(&mut self, key: Key) -> Option<Route> {
        self.shift &= key.name() != "shift";
        if key.name() == "mouse_left" && std::mem::take(&mut self.panel_is_pressed) {
            return Some(Route::Release);
        }
        self.given.remove(self.given.iter().position(|&given| given == key)?);
        Some(Route::Game(InputEvent::Up(key)))
    }

    fn action(&self, key: Key, situation: Situation) -> Option<Action> {
        let stride = if situation.is_paused && !self.shift { 1 } else { SECOND };
        Some(match key.name() {
            name if situation.is_typing && !RESERVED_KEYS.contains(&name) => return None,
            "f1" => Action::ToggleTools,
            "f5" => Action::Restart,
            "f6" if self.shift => Action::TakeOver,
            "f6" => Action::TogglePause,
            "f7" => Action::Step(-stride),
            "f8" => Action::Step(stride),
            "f11" => Action::ToggleFullscreen,
            "escape" if situation.is_halted || situation.is_replay => Action::Leave,
            _ if !situation.is_replay => return None,
            "space" => Action::TogglePause,
            "left" => Action::Skip(-2 * SECOND),
            "right" => Action::Skip(2 * SECOND),
            "up" => Action::ShiftSpeed(1),
            "down" => Action::ShiftSpeed(-1),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputEvent::{Down, Pointer, Repeat, Text, Up};
    use Route::{Game, Window};

    fn key(name: &str) -> Key {
        Key::named(name).unwrap()
    }

    fn routes(router: &mut Router, situation: Situation, events: &[InputEvent]) -> Vec<Route> {
        events.iter().flat_map(|event| router.route(event.clone(), situation)).collect()
    }

    #[test]
    fn a_key_held_when_typing_begins_still_comes_up_in_the_game() {
        let (mut router, a, b) = (Router::default(), key("a"), key("b"));
        assert_eq!(routes(&mut router, Situation::default(), &[Down(a)]), [Game(Down(a))]);
        let typing = Situation { is_typing: true, ..Situation::default() };
        assert_eq!(routes(&mut router, typing, &[Down(b), Text('b'), Up(b), Up(a)]), [Game(Up(a))]);
    }

    #[test]
    fn a_drag_stays_with_whoever_it_began_on() {
        let panels = [Rect { corner: Vec2::ZERO, size: Vec2::splat(10.0) }];
        let (situation, left) = (Situation { panels: &panels, ..Situation::default() }, key("mouse_left"));
        let (on, off) = (Pointer(Vec2::splat(5.0)), Pointer(Vec2::splat(50.0)));
        let from_panel = [on.clone(), Down(left), off.clone(), Up(left)];
        assert_eq!(routes(&mut Router::default(), situation, &from_panel), [Route::Press, Route::Release]);
        let from_game = [off, Down(left), on, Up(left)];
        assert_eq!(routes(&mut Router::default(), situation, &from_game), from_game.map(Game));
    }

    #[test]
    fn going_back_takes_a_tick_when_paused_and_else_a_second() {
        let (f7, paused) = (key("f7"), Situation { is_paused: true, ..Situation::default() });
        let mut router = Router::default();
        assert_eq!(routes(&mut router, Situation::default(), &[Down(f7)]), [Window(Action::Step(-60))]);
        assert_eq!(routes(&mut router, paused, &[Repeat(f7), Up(f7)]), [Window(Action::Step(-1))]);
        assert_eq!(routes(&mut router, paused, &[Down(key("shift")), Down(f7)])[1], Window(Action::Step(-60)));
    }
}
