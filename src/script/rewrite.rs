//! Rewrites a chunk, keeping its meaning and its line numbers, so that it can be reloaded and repeated:
//!
//! - File-level locals become fields of one hidden table, which old and new code can share.
//! - Each file-level statement names its own random stream, so an edit elsewhere does not change what it draws.
//! - Tables that take an object as a key are marked, so that loops visit them in an order free of addresses.

use super::edits::Edits;
use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::*;
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use rustc_hash::FxHashMap;

/// The main function of every chunk takes these, and returns the chunk's body. The kernel's `order.lua` has most.
const PROLOGUE: &str = "local __mr_type, __mr_vars, __mr_at, __mr_key, __mr_into, __mr_keyed, __mr_number, \
    __mr_mark, __mr_text, __mr_loop = type, ... return function(...) ";
const CHECK_KEY: &str = " if __mr_type(__mr_k) ~= 'number' and __mr_type(__mr_k) ~= 'string' then \
    __mr_key(__mr_t, __mr_k) end __mr_t[__mr_k] ";

pub struct Rewritten {
    pub source: String,
    /// Global names that it may assign or pass around, and `name.` for those whose fields it assigns.
    pub touched: Vec<String>,
}

pub fn rewrite(source: &str, ast: &Ast, is_file: bool) -> Rewritten {
    let mut rewriter = Rewriter { source, nesting: u32::from(!is_file), ..Rewriter::default() };
    rewriter.visit_ast(ast);
    rewriter.touched.sort();
    rewriter.touched.dedup();
    Rewritten { source: format!("{PROLOGUE}{}\nend", rewriter.edits.apply(source)), touched: rewriter.touched }
}

#[derive(Clone, PartialEq)]
enum Variable {
    Local,
    /// The variable of a numeric `for`, which needs no check as a key.
    Counter,
    /// The field that holds it.
    Hoisted(String),
}

#[derive(Default)]
struct Rewriter<'a> {
    source: &'a str,
    edits: Edits,
    variables: FxHashMap<&'a str, Vec<Variable>>,
    declared: Vec<&'a str>,
    /// For each open block, the length of `declared` before it.
    scopes: Vec<usize>,
    /// Names that come into scope with a block.
    awaited: Vec<(*const Block, Vec<(&'a str, Variable)>)>,
    /// Blocks of `repeat`, whose scope lasts through `until`.
    repeats: Vec<*const Block>,
    /// Enclosing functions and loops. Only code outside them all runs exactly once.
    nesting: u32,
    occurrences: FxHashMap<String, u32>,
    /// The file-level statement and the table fields being visited.
    path: Vec<String>,
    touched: Vec<String>,
}

fn start(node: &impl Node) -> usize {
    node.start_position().map_or(0, |position| position.bytes())
}

/// full_moon places the end of `t[k]` at the end of `k`, so this looks for the last token itself.
fn end(node: &impl Node) -> usize {
    node.tokens().map(|token| token.token().end_position().bytes()).max().unwrap_or_default()
}

impl<'a> Rewriter<'a> {
    fn name(&self, token: &TokenReference) -> &'a str {
        &self.source[token.token().start_position().bytes()..token.token().end_position().bytes()]
    }

    fn replace(&mut self, token: &TokenReference, text: impl Into<String>) {
        self.edits.replace(token.token().start_position().bytes(), token.token().end_position().bytes(), text.into());
    }

    fn lookup(&self, token: &TokenReference) -> Option<&Variable> {
        self.variables.get(self.name(token))?.last()
    }

    fn declare(&mut self, name: &'a str, variable: Variable) {
        self.variables.entry(name).or_default().push(variable);
        self.declared.push(name);
    }

    fn close_scope(&mut self) {
        for name in self.declared.drain(self.scopes.pop().unwrap_or_default()..) {
            self.variables.get_mut(name).and_then(Vec::pop);
        }
    }

    /// `name` the first time, then `name__2` and so on.
    fn unique(&mut self, name: String) -> String {
        let count = self.occurrences.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { name } else { format!("{name}__{count}") }
    }

    fn declare_local(&mut self, token: &TokenReference) {
        let name = self.name(token);
        let variable = if self.nesting == 0 { Variable::Hoisted(self.unique(name.into())) } else { Variable::Local };
        self.declare(name, variable);
        self.refer(token);
    }

    /// Returns whether the name is a global.
    fn refer(&mut self, token: &TokenReference) -> bool {
        let variable = self.lookup(token).cloned();
        if let Some(Variable::Hoisted(field)) = &variable {
            self.replace(token, format!("__mr_vars.{field}"));
        }
        variable.is_none()
    }

    fn touch(&mut self, token: &TokenReference, suffix: &str) {
        if self.lookup(token).is_none() {
            self.touched.push(format!("{}{suffix}", self.name(token)));
        }
    }

    /// A call that starts the stream named by the present path.
    fn stream(&mut self) -> String {
        let name = self.unique(format!("@{}", self.path.join(".")));
        format!("__mr_at({})", xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32)
    }

    fn may_be_object(&self, key: &Expression) -> bool {
        match key {
            Expression::Number(_) | Expression::String(_) | Expression::UnaryOperator { .. } => false,
            Expression::BinaryOperator { binop, .. } => matches!(binop, BinOp::And(_) | BinOp::Or(_)),
            Expression::Var(Var::Name(name)) => self.lookup(name) != Some(&Variable::Counter),
            _ => true,
        }
    }

    fn assign(&mut self, target: &Var, statement: Option<&Stmt>) {
        let Var::Expression(path) = target else {
            return target.tokens().for_each(|name| self.touch(name, "="));
        };
        if let Prefix::Name(name) = path.prefix() {
            self.touch(name, ".");
        }
        let Some(Suffix::Index(Index::Brackets { brackets, expression })) = path.suffixes().last() else { return };
        if !self.may_be_object(expression) {
            return;
        }
        let (open, close) = brackets.tokens();
        if let Some(statement) = statement {
            self.edits.wrap(start(target), "do local __mr_t, __mr_k = ", end(statement), " end");
            self.replace(open, ", ");
            self.replace(close, CHECK_KEY);
        } else {
            self.edits.insert(start(target), "__mr_into(".into());
            self.replace(open, ")[__mr_keyed(");
            self.replace(close, ")]");
        }
    }

    fn has_object_keys(&self, table: &TableConstructor) -> bool {
        table.fields().iter().any(|field| matches!(field, Field::ExpressionKey { key, .. } if self.may_be_object(key)))
    }

    fn await_names<'t>(&mut self, block: &Block, names: impl Iterator<Item = &'t TokenReference>, kind: Variable) {
        let names = names.map(|name| (self.name(name), kind.clone())).collect();
        self.awaited.push((block, names));
    }

    fn is_plain_loop(&self, values: &Punctuated<Expression>) -> bool {
        let Some(Expression::FunctionCall(call)) = values.iter().next().filter(|_| values.len() == 1) else {
            return false;
        };
        matches!(call.prefix(), Prefix::Name(name) if self.lookup(name).is_none()
            && matches!(self.name(name), "pairs" | "ipairs") && call.suffixes().count() == 1)
    }

    /// The start of a statement up to its values, which names it through edits to them.
    fn title(&self, statement: &Stmt) -> String {
        let text = &self.source[start(statement)..];
        let head = text.split(['=', '(', '{', '\n', '\r', '"', '\'']).next().unwrap_or_default();
        head.split_whitespace().collect()
    }
}

impl Visitor for Rewriter<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.push(self.declared.len());
        if let Some((_, names)) = self.awaited.pop_if(|(awaited, _)| std::ptr::eq(*awaited, block)) {
            names.into_iter().for_each(|(name, variable)| self.declare(name, variable));
        }
    }

    fn visit_block_end(&mut self, block: &Block) {
        if !self.repeats.last().is_some_and(|repeat| std::ptr::eq(*repeat, block)) {
            self.close_scope();
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let is_loop = matches!(statement, Stmt::While(_) | Stmt::Repeat(_) | Stmt::NumericFor(_) | Stmt::GenericFor(_));
        let draws = matches!(statement, Stmt::LocalAssignment(_) | Stmt::Assignment(_) | Stmt::FunctionCall(_));
        if self.nesting == 0 && (is_loop || draws) {
            self.path = vec![self.title(statement)];
            let stream = self.stream();
            self.edits.insert(start(statement), format!(" {stream}; "));
        }
        self.nesting += u32::from(is_loop);
        match statement {
            Stmt::Assignment(assignment) => {
                let targets = assignment.variables();
                targets.iter().for_each(|target| self.assign(target, (targets.len() == 1).then_some(statement)));
            }
            Stmt::CompoundAssignment(assignment) => self.assign(assignment.lhs(), Some(statement)),
            _ => {}
        }
    }

    fn visit_stmt_end(&mut self, statement: &Stmt) {
        if matches!(statement, Stmt::While(_) | Stmt::Repeat(_) | Stmt::NumericFor(_) | Stmt::GenericFor(_)) {
            self.nesting -= 1;
        }
    }

    fn visit_local_assignment_end(&mut self, local: &LocalAssignment) {
        local.names().iter().for_each(|name| self.declare_local(name));
        if self.nesting == 0 {
            self.replace(local.local_token(), "");
            for annotation in local.type_specifiers().flatten() {
                annotation.tokens().for_each(|token| self.replace(token, ""));
            }
            if local.equal_token().is_none() {
                self.edits.wrap(start(local), "", end(local), " = nil");
            }
        }
    }

    fn visit_local_function(&mut self, local: &LocalFunction) {
        self.declare_local(local.name());
        if self.nesting == 0 {
            self.replace(local.local_token(), "");
        }
    }

    fn visit_const_assignment_end(&mut self, constant: &luau::ConstAssignment) {
        constant.names().iter().for_each(|name| self.declare(self.name(name), Variable::Local));
    }

    fn visit_const_function(&mut self, constant: &luau::ConstFunction) {
        self.declare(self.name(constant.name()), Variable::Local);
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        let (names, is_method) = (function.name().names(), function.name().method_name().is_some());
        if let Some(first) = names.iter().next() {
            self.touch(first, if names.len() > 1 || is_method { "." } else { "=" });
            self.refer(first);
        }
        if is_method {
            self.awaited.push((function.body().block(), vec![("self", Variable::Local)]));
        }
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.nesting += 1;
        let receiver = self.awaited.pop_if(|(block, _)| std::ptr::eq(*block, body.block()));
        self.await_names(body.block(), body.parameters().iter().flat_map(Node::tokens), Variable::Local);
        if let (Some((_, receiver)), Some((_, names))) = (receiver, self.awaited.last_mut()) {
            names.extend(receiver);
        }
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.nesting -= 1;
    }

    fn visit_numeric_for(&mut self, numeric: &NumericFor) {
        self.await_names(numeric.block(), [numeric.index_variable()].into_iter(), Variable::Counter);
    }

    fn visit_generic_for(&mut self, generic: &GenericFor) {
        self.await_names(generic.block(), generic.names().iter(), Variable::Local);
        if !self.is_plain_loop(generic.expressions()) {
            self.replace(generic.in_token(), "in __mr_loop(");
            self.replace(generic.do_token(), ") do");
        }
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.repeats.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.repeats.pop();
        self.close_scope();
    }

    fn visit_var(&mut self, var: &Var) {
        if let Var::Name(name) = var
            && self.refer(name)
        {
            self.touch(name, "");
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix
            && self.refer(name)
            && matches!(self.name(name), "_G" | "getfenv" | "setfenv")
        {
            self.touch(name, "");
        }
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        if let FunctionArgs::TableConstructor(table) = arguments
            && self.has_object_keys(table)
        {
            self.edits.wrap(start(table), "(", end(table), ")");
        }
    }

    fn visit_table_constructor(&mut self, table: &TableConstructor) {
        if self.has_object_keys(table) {
            self.edits.wrap(start(table), " __mr_mark(", end(table), ")");
        }
    }

    fn visit_interpolated_string(&mut self, text: &luau::InterpolatedString) {
        text.expressions().for_each(|value| self.edits.wrap(start(value), "__mr_text((", end(value), "))"));
    }

    fn visit_field(&mut self, field: &Field) {
        match field {
            Field::ExpressionKey { brackets, key, .. } if self.may_be_object(key) => {
                self.replace(brackets.tokens().0, "[__mr_number(");
                self.replace(brackets.tokens().1, ")]");
            }
            Field::NameKey { key, value, .. } if self.nesting == 0 => {
                self.path.push(self.name(key).into());
                if matches!(**value, Expression::FunctionCall(_) | Expression::BinaryOperator { .. }) {
                    let stream = self.stream();
                    self.edits.wrap(start(value), &format!(" {stream} and ("), end(value), ")");
                }
            }
            _ => {}
        }
    }

    fn visit_field_end(&mut self, field: &Field) {
        if matches!(field, Field::NameKey { .. }) && self.nesting == 0 {
            self.path.pop();
        }
    }
}
