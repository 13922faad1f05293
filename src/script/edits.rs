//! Additions to a text, by byte offset into the original.

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    at: usize,
    /// At one offset, what closes goes first, inner before outer. The rest follows in the order in which it was added.
    order: i64,
    text: String,
}

impl Edits {
    pub fn insert(&mut self, at: usize, text: String) {
        self.0.push(Edit { at, order: self.0.len() as i64, text });
    }

    /// A later wrap of the same span goes inside an earlier one.
    pub fn wrap(&mut self, from: usize, before: &str, to: usize, after: &str) {
        self.insert(from, before.into());
        self.0.push(Edit { at: to, order: -(self.0.len() as i64), text: format!("{after} ") });
    }

    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|edit| (edit.at, edit.order));
        let mut result = String::with_capacity(source.len() * 2);
        let mut done = 0;
        for edit in &self.0 {
            result += &source[done..edit.at];
            result += &edit.text;
            done = edit.at;
        }
        result + &source[done..]
    }
}
