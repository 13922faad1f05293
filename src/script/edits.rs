//! Changes to a text, by byte offset into the original.

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    from: usize,
    /// At one offset: what closes goes first, inner before outer; then what opens, outer before inner; then a token.
    order: i64,
    to: usize,
    text: String,
}

impl Edits {
    pub fn replace(&mut self, from: usize, to: usize, text: String) {
        self.0.push(Edit { from, order: i64::MAX, to, text });
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.0.push(Edit { from: at, order: self.0.len() as i64, to: at, text });
    }

    /// A later wrap of the same span goes inside an earlier one.
    pub fn wrap(&mut self, from: usize, before: &str, to: usize, after: &str) {
        self.insert(from, before.into());
        self.0.push(Edit { from: to, order: -(self.0.len() as i64), to, text: format!("{after} ") });
    }

    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|edit| (edit.from, edit.order));
        let (mut result, mut done) = (String::with_capacity(source.len() * 2), 0);
        for edit in &self.0 {
            result += &source[done..edit.from.max(done)];
            result += &edit.text;
            done = done.max(edit.to);
        }
        result + &source[done..]
    }
}
