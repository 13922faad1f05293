//! Decides who gets each input event: the game, a panel, or the window itself.

use super::actions::{Action, SECOND};
use crate::input::{FULL, InputEvent, Key, RESERVED_KEYS};
use crate::view::Rect;
use glam::Vec2;

#[derive(Debug, PartialEq)]
pub enum Route {
    Game(InputEvent),
    Window(Action),
    /// The left button went down on a panel.
    PanelPress,
    /// It came up again, anywhere.
    PanelRelease,
}

#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    pub panels: &'a [Rect],
    pub is_typing: bool,
    pub is_paused: bool,
    pub is_halted: bool,
    pub is_replay: bool,
    /// A question waits for its answer, and the game gets no keys.
    pub is_asking: bool,
    /// It is a standalone game without the live tools.
    pub lacks_tools: bool,
}

#[derive(Default)]
pub struct Router {
    /// In canvas units, once it has moved.
    pub pointer: Option<Vec2>,
    /// Keys and buttons that went down in the game. It gets their release too, even if a panel now has the input.
    held_in_game: Vec<Key>,
    /// The last position that the game was given.
    pointer_in_game: Option<Vec2>,
    panel_is_pressed: bool,
    shift_is_down: bool,
}

impl Router {
    /// An event can go nowhere, or lead to more than one route.
    pub fn route(&mut self, event: InputEvent, situation: Situation) -> Vec<Route> {
        let mut routes = Vec::new();
        match event {
            InputEvent::Pointer(position) => {
                self.pointer = Some(position);
                routes.extend(self.update_game_pointer(situation));
            }
            InputEvent::Wheel(_) if self.panel_has_pointer(situation) => {}
            InputEvent::Text(_) | InputEvent::Paste(_) if situation.is_typing || situation.is_asking => {}
            InputEvent::Down(key) if key.is_mouse_button() && self.panel_has_pointer(situation) => {
                if key.name() == "mouse_left" {
                    self.panel_is_pressed = true;
                    routes.push(Route::PanelPress);
                }
            }
            InputEvent::Down(key) if key.is_mouse_button() => {
                self.held_in_game.push(key);
                // A panel may have closed under a pointer that has not moved since.
                routes.extend(self.update_game_pointer(situation));
                routes.push(Route::Game(event));
            }
            InputEvent::Down(key) => routes.extend(self.key_down(key, situation)),
            InputEvent::Repeat(key) if self.held_in_game.contains(&key) => routes.push(Route::Game(event)),
            InputEvent::Repeat(key) => {
                if let Some(action @ (Action::Step(_) | Action::Skip(_))) = self.action(key, situation) {
                    routes.push(Route::Window(action));
                }
            }
            InputEvent::Up(key) => routes.extend(self.key_up(key)),
            InputEvent::Pad { key, strength: FULL, .. } => match self.action(stand_in(key), situation) {
                Some(action) => routes.push(Route::Window(action)),
                None if situation.is_asking => {}
                None => routes.push(Route::Game(event)),
            },
            InputEvent::Focus(false) => {
                self.held_in_game.clear();
                self.shift_is_down = false;
                if self.panel_is_pressed {
                    self.panel_is_pressed = false;
                    routes.push(Route::PanelRelease);
                }
                routes.push(Route::Game(event));
            }
            _ => routes.push(Route::Game(event)),
        }
        routes
    }

    /// A drag stays with whoever it began on.
    fn panel_has_pointer(&self, situation: Situation) -> bool {
        let is_over = self.pointer.is_some_and(|at| situation.panels.iter().any(|panel| panel.contains(at)));
        let game_is_dragging = self.held_in_game.iter().copied().any(Key::is_mouse_button);
        self.panel_is_pressed || (is_over && !game_is_dragging)
    }

    /// Tells the game where the pointer is, unless it knows or a panel has the pointer.
    fn update_game_pointer(&mut self, situation: Situation) -> Option<Route> {
        let position = self.pointer?;
        if self.panel_has_pointer(situation) || self.pointer_in_game == Some(position) {
            return None;
        }
        self.pointer_in_game = Some(position);
        Some(Route::Game(InputEvent::Pointer(position)))
    }

    fn key_down(&mut self, key: Key, situation: Situation) -> Option<Route> {
        if key.name() == "shift" {
            self.shift_is_down = true;
        }
        if let Some(action) = self.action(key, situation) {
            return Some(Route::Window(action));
        }
        if situation.is_typing || situation.is_asking {
            return None;
        }
        self.held_in_game.push(key);
        Some(Route::Game(InputEvent::Down(key)))
    }

    fn key_up(&mut self, key: Key) -> Option<Route> {
        if key.name() == "shift" {
            self.shift_is_down = false;
        }
        if key.name() == "mouse_left" && self.panel_is_pressed {
            self.panel_is_pressed = false;
            return Some(Route::PanelRelease);
        }
        let index = self.held_in_game.iter().position(|&held| held == key)?;
        self.held_in_game.remove(index);
        Some(Route::Game(InputEvent::Up(key)))
    }

    fn action(&self, key: Key, situation: Situation) -> Option<Action> {
        let step_ticks = if situation.is_paused && !self.shift_is_down { 1 } else { SECOND };
        Some(match key.name() {
            "enter" if situation.is_asking => Action::Answer(true),
            "space" if situation.is_asking => Action::WatchInstead,
            "escape" if situation.is_asking => Action::Answer(false),
            name if situation.is_typing && !RESERVED_KEYS.contains(&name) => return None,
            "f5" if situation.lacks_tools && situation.is_halted => Action::Restart,
            "f1" | "f5" | "f6" | "f7" | "f8" if situation.lacks_tools => return None,
            "f1" => Action::ToggleTools,
            "f5" if self.shift_is_down => Action::Redo,
            "f5" => Action::Restart,
            "f6" if self.shift_is_down => Action::TakeOver,
            "f6" => Action::TogglePause,
            "f7" => Action::Step(-step_ticks),
            "f8" => Action::Step(step_ticks),
            "f11" => Action::ToggleFullscreen,
            "escape" if situation.is_halted || situation.is_replay => Action::Leave,
            "enter" if situation.is_halted => Action::AcceptOffer,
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

/// The key whose work a pad's button does in the window's own questions and replays.
fn stand_in(button: Key) -> Key {
    let name = match button.name() {
        "pad_south" => "enter",
        "pad_east" => "escape",
        "pad_start" => "space",
        "pad_left" => "left",
        "pad_right" => "right",
        "pad_up" => "up",
        "pad_down" => "down",
        _ => return button,
    };
    Key::named(name).unwrap_or(button)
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
        let mut router = Router::default();
        let a = key("a");
        let b = key("b");
        assert_eq!(routes(&mut router, Situation::default(), &[Down(a)]), [Game(Down(a))]);
        let typing = Situation { is_typing: true, ..Situation::default() };
        assert_eq!(routes(&mut router, typing, &[Down(b), Text('b'), Up(b), Up(a)]), [Game(Up(a))]);
    }

    #[test]
    fn a_drag_stays_with_whoever_it_began_on() {
        let panels = [Rect { corner: Vec2::ZERO, size: Vec2::splat(10.0) }];
        let situation = Situation { panels: &panels, ..Situation::default() };
        let left = key("mouse_left");
        let on = Pointer(Vec2::splat(5.0));
        let off = Pointer(Vec2::splat(50.0));
        let from_panel = [on.clone(), Down(left), off.clone(), Up(left)];
        assert_eq!(routes(&mut Router::default(), situation, &from_panel), [Route::PanelPress, Route::PanelRelease]);
        let from_game = [off, Down(left), on, Up(left)];
        assert_eq!(routes(&mut Router::default(), situation, &from_game), from_game.map(Game));
    }

    #[test]
    fn a_pad_can_leave_a_replay() {
        let east = [InputEvent::Pad { player: 2, key: key("pad_east"), strength: FULL }];
        let replay = Situation { is_replay: true, ..Situation::default() };
        assert_eq!(routes(&mut Router::default(), replay, &east), [Window(Action::Leave)]);
        assert_eq!(routes(&mut Router::default(), Situation::default(), &east), east.map(Game));
    }

    #[test]
    fn going_back_takes_a_tick_when_paused_and_else_a_second() {
        let f7 = key("f7");
        let paused = Situation { is_paused: true, ..Situation::default() };
        let mut router = Router::default();
        assert_eq!(routes(&mut router, Situation::default(), &[Down(f7)]), [Window(Action::Step(-60))]);
        assert_eq!(routes(&mut router, paused, &[Repeat(f7), Up(f7)]), [Window(Action::Step(-1))]);
        assert_eq!(routes(&mut router, paused, &[Down(key("shift")), Down(f7)])[1], Window(Action::Step(-60)));
    }
}
