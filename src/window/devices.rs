//! The keyboard, the mouse, the pads and the clipboard.

use super::clipboard::Clipboard;
use super::display::window_pixels;
use super::pads::Pads;
use super::system::System;
use super::translator::{BUTTONS, Translator, key_of_button};
use crate::effects::Request;
use crate::input::InputEvent;
use crate::view::Cursor;
use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, CursorIcon, EventHandler};

pub struct Devices {
    subscriber: usize,
    translator: Translator,
    pads: Pads,
    /// What was last set. None if egui may have changed it since.
    cursor: Option<Cursor>,
    /// Without it there are no labels, and on X11 keys go by their symbols.
    system: Option<System>,
    clipboard: Clipboard,
    /// What was last set.
    takes_text: Option<bool>,
    /// For each of `BUTTONS`.
    dragging: [bool; 3],
    /// For the player, who takes them from here.
    pub warnings: Vec<String>,
}

impl Devices {
    /// It needs an open window, and hears what happens from now on.
    pub fn subscribe() -> Self {
        let mut translator = Translator::new();
        translator.resize(window_pixels());
        let system = System::connect().ok();
        if let Some(system) = &system {
            translator.set_labels(system.labels());
            if let Some(pointer) = system.pointer_position() {
                translator.mouse_motion_event(pointer.x, pointer.y);
            }
        }
        Self {
            subscriber: register_input_subscriber(),
            translator,
            pads: Pads::open(),
            cursor: None,
            system,
            clipboard: Clipboard::default(),
            takes_text: None,
            dragging: [false; 3],
            warnings: Vec::new(),
        }
    }

    /// What has happened since the last call, in order. Call it every frame.
    pub fn poll(&mut self) -> Vec<InputEvent> {
        self.translator.resize(window_pixels());
        self.ask_system();
        repeat_all_miniquad_input(&mut self.translator, self.subscriber);
        for (button, _) in BUTTONS {
            if macroquad::input::is_mouse_button_down(button) {
                self.translator.take_back_release(button);
            }
        }
        self.note_drags();
        #[cfg(target_os = "linux")]
        {
            self.measure_motion();
            self.follow_drag_outside();
        }
        #[cfg(windows)]
        if let Some(system) = &mut self.system {
            system.capture_pointer(self.dragging.contains(&true));
        }
        self.fill_in_pastes();
        self.translator.events.extend(self.pads.poll(self.translator.focused));
        std::mem::take(&mut self.translator.events)
    }

    /// Gives the translator what it needs to know of the events that are waiting.
    fn ask_system(&mut self) {
        let Some(system) = &mut self.system else { return };
        #[cfg(target_os = "linux")]
        let has_new_layout = system.poll(&mut self.translator.keystrokes).unwrap_or(false);
        #[cfg(not(target_os = "linux"))]
        let has_new_layout = system.follow_layout();
        if has_new_layout {
            self.translator.set_labels(system.labels());
        }
        #[cfg(target_os = "macos")]
        {
            self.translator.is_known_to_have_focus = system.has_focus();
        }
    }

    fn fill_in_pastes(&mut self) {
        for event in &mut self.translator.events {
            let InputEvent::Paste(text) = event else { continue };
            match self.clipboard.paste() {
                Ok(pasted) => *text = pasted,
                Err(warning) => self.warnings.push(warning),
            }
        }
    }

    /// Carries out what scripts ask of the clipboard and the pads.
    pub fn carry_out(&mut self, requests: &[Request]) {
        if !self.translator.focused {
            return;
        }
        let mut copied = None;
        let mut rumbles = Vec::new();
        for request in requests {
            match request {
                Request::Copy { text } => copied = Some(text),
                Request::Rumble(rumble) => rumbles.push(*rumble),
                _ => {}
            }
        }
        self.pads.rumble(&rumbles);
        if let Some(text) = copied
            && let Err(warning) = self.clipboard.copy(text)
        {
            self.warnings.push(warning);
        }
    }

    /// An input method would take the keys that a player steers with, so it is on only while text is wanted.
    pub fn set_takes_text(&mut self, takes_text: bool) {
        if self.takes_text != Some(takes_text) {
            self.takes_text = Some(takes_text);
            miniquad::window::set_ime_enabled(takes_text);
        }
    }

    fn note_drags(&mut self) {
        for (dragging, (button, _)) in self.dragging.iter_mut().zip(BUTTONS) {
            for event in &self.translator.events {
                match *event {
                    InputEvent::Down(key) if Some(key) == key_of_button(button) => *dragging = true,
                    InputEvent::Up(key) if Some(key) == key_of_button(button) => *dragging = false,
                    InputEvent::Focus(false) => *dragging = false,
                    _ => {}
                }
            }
        }
    }

    /// miniquad reports each motion of a locked pointer three times on X11, so it is measured here instead.
    #[cfg(target_os = "linux")]
    fn measure_motion(&mut self) {
        let Some(x11) = self.system.as_ref().filter(|_| self.translator.locked_at.is_some()) else { return };
        self.translator.events.retain(|event| !matches!(event, InputEvent::Motion(_)));
        let motion = x11.pull_pointer_to(window_pixels() / 2.0).filter(|motion| *motion != Vec2::ZERO);
        self.translator.events.extend(motion.map(InputEvent::Motion));
    }

    /// X11 would send a drag's events from outside the window, but macroquad ends that grab in every frame.
    #[cfg(target_os = "linux")]
    fn follow_drag_outside(&mut self) {
        for (index, (button, _)) in BUTTONS.into_iter().enumerate() {
            // macroquad forgets the buttons when the pointer leaves.
            let has_left = self.dragging[index] && !macroquad::input::is_mouse_button_down(button);
            if has_left
                && self.translator.locked_at.is_none()
                && let Some(pointer) = self.system.as_ref().and_then(System::pointer)
            {
                self.translator.mouse_motion_event(pointer.position.x, pointer.position.y);
                if !pointer.held[index] {
                    self.dragging[index] = false;
                    self.translator.events.extend(key_of_button(button).map(InputEvent::Up));
                }
            }
        }
    }

    /// Empties egui's queue of input, which would grow for as long as the tools are closed. egui is the next
    /// subscriber after this one.
    pub fn discard_input_of_tools(&self) {
        repeat_all_miniquad_input(&mut Translator::new(), self.subscriber + 1);
    }

    /// Something else has set the cursor, so the next `set_cursor` must act.
    pub fn forget_cursor(&mut self) {
        self.cursor = None;
        self.lock_pointer(false);
    }

    fn lock_pointer(&mut self, is_locked: bool) {
        if is_locked != self.translator.locked_at.is_some() {
            macroquad::input::set_cursor_grab(is_locked);
            miniquad::window::show_mouse(!is_locked);
            let pixels = Vec2::from(macroquad::input::mouse_position()) * miniquad::window::dpi_scale();
            self.translator.locked_at = is_locked.then_some(pixels);
            #[cfg(target_os = "linux")]
            if let Some(x11) = &self.system {
                let place_in_game = self.translator.pointer.filter(|_| !is_locked);
                x11.pull_pointer_to(
                    place_in_game.map_or(window_pixels() / 2.0, |place| place / self.translator.units_per_pixel),
                );
            }
        }
    }

    /// It costs nothing while the cursor stays the same.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        let cursor = if cursor == Cursor::Locked && !self.translator.focused { Cursor::Arrow } else { cursor };
        if self.cursor == Some(cursor) {
            return;
        }
        self.cursor = Some(cursor);
        self.lock_pointer(cursor == Cursor::Locked);
        miniquad::window::show_mouse(!matches!(cursor, Cursor::Hidden | Cursor::Locked));
        miniquad::window::set_mouse_cursor(match cursor {
            Cursor::Arrow | Cursor::Hidden | Cursor::Locked => CursorIcon::Default,
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Crosshair => CursorIcon::Crosshair,
        });
    }
}
