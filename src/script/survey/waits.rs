//! Guesses, by their names, which functions may suspend a coroutine. A wrong guess changes no result: it only costs a
//! little speed, or leaves a waiting function fewer edits that it can follow.

use super::spelling;
use full_moon::ast::*;
use full_moon::visitors::Visitor;
use rustc_hash::FxHashSet;

const WORDS: [&str; 3] = ["wait", "yield", "sleep"];

pub fn sounds_like_a_wait(name: &str) -> bool {
    WORDS.iter().any(|word| name.contains(word))
}

/// The last name before each pair of parentheses: `wait` in `timer.wait(1)`.
pub fn callees<'a>(text: &'a str, call: &FunctionCall) -> impl Iterator<Item = &'a str> {
    let mut last = if let Prefix::Name(name) = call.prefix() { Some(spelling(text, name)) } else { None };
    call.suffixes().filter_map(move |suffix| match suffix {
        Suffix::Call(Call::MethodCall(method)) => Some(spelling(text, method.name())),
        Suffix::Call(_) => last.take(),
        Suffix::Index(Index::Dot { name, .. }) => last.replace(spelling(text, name)).and(None),
        _ => last.take().and(None),
    })
}

#[derive(Default)]
struct CallGraph<'a> {
    text: &'a str,
    next_name: Option<&'a str>,
    /// The names of the functions being read.
    open: Vec<Option<&'a str>>,
    /// Caller and callee.
    calls: FxHashSet<(&'a str, &'a str)>,
}

impl Visitor for CallGraph<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let name = match statement {
            Stmt::LocalFunction(local) => Some(local.name()),
            Stmt::FunctionDeclaration(function) => {
                function.name().method_name().or(function.name().names().iter().last())
            }
            Stmt::LocalAssignment(local)
                if matches!(local.expressions().iter().next(), Some(Expression::Function(_))) =>
            {
                local.names().iter().next()
            }
            _ => None,
        };
        self.next_name = name.map(|name| spelling(self.text, name));
    }

    fn visit_function_body(&mut self, _: &FunctionBody) {
        self.open.push(self.next_name.take());
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.open.pop();
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        if let Some(Some(caller)) = self.open.last() {
            self.calls.extend(callees(self.text, call).map(|callee| (*caller, callee)));
        }
    }
}

/// The names of the file's own functions that call a wait, directly or through each other.
pub fn waiting_names<'a>(text: &'a str, ast: &Ast) -> FxHashSet<&'a str> {
    let mut waiting = FxHashSet::default();
    if !sounds_like_a_wait(text) {
        return waiting;
    }
    let mut graph = CallGraph { text, ..CallGraph::default() };
    graph.visit_ast(ast);
    loop {
        let found = graph.calls.extract_if(|(_, callee)| sounds_like_a_wait(callee) || waiting.contains(callee));
        let callers: Vec<&str> = found.map(|(caller, _)| caller).collect();
        if callers.is_empty() {
            return waiting;
        }
        waiting.extend(callers);
    }
}
