//! Finds what code does with globals that could change a built-in.

use super::scopes::Scopes;
use super::spelling;
use crate::script::outline::Touch;
use full_moon::ast::*;
use full_moon::tokenizer::{TokenReference, TokenType};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

const ALL_GLOBALS: &str = "_G";
/// These change no field of their first argument.
const INSPECTORS: [&str; 8] = ["getmetatable", "ipairs", "next", "pairs", "rawget", "setmetatable", "type", "typeof"];

#[derive(Default)]
pub struct Touches {
    pub found: BTreeSet<Touch>,
    /// The values of local declarations. What is done with those locals is followed instead.
    aliased: FxHashSet<*const Expression>,
    inspected: FxHashSet<*const Expression>,
}

fn literal(token: &TokenReference) -> Option<&str> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => Some(literal.as_str()),
        _ => None,
    }
}

fn first_argument(arguments: &FunctionArgs) -> Option<&Expression> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().next(),
        _ => None,
    }
}

/// The name of the field that a suffix reads, if that is written out.
fn field<'a>(text: &'a str, suffix: &'a Suffix) -> Option<&'a str> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(spelling(text, name)),
        Suffix::Index(Index::Brackets { expression, .. }) => match &**expression {
            Expression::String(token) => literal(token),
            _ => None,
        },
        _ => None,
    }
}

/// The global that a name stands for.
fn global<'a>(scopes: &'a Scopes, name: &'a str) -> Option<&'a str> {
    scopes.find(name).map_or(Some(name), |binding| binding.alias_of.as_deref())
}

/// The global that an expression such as `_G.math` or `require("math")` stands for.
fn follow<'a>(text: &'a str, scopes: &'a Scopes, prefix: &Prefix, suffixes: &[&'a Suffix]) -> Option<&'a str> {
    let Prefix::Name(name) = prefix else { return None };
    let mut reached = global(scopes, spelling(text, name))?;
    for suffix in suffixes {
        reached = match (reached, suffix) {
            (ALL_GLOBALS, Suffix::Index(_)) => field(text, suffix)?,
            ("getfenv", Suffix::Call(_)) => ALL_GLOBALS,
            ("require", Suffix::Call(Call::AnonymousCall(arguments))) => {
                match (&**arguments, first_argument(arguments)) {
                    (FunctionArgs::String(name), _) | (_, Some(Expression::String(name))) => literal(name)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
    }
    Some(reached)
}

impl Touches {
    /// The global that an expression is, or is unless that is nil.
    pub fn global_of(&self, text: &str, scopes: &Scopes, expression: &Expression) -> Option<String> {
        let found = match expression {
            Expression::Var(Var::Name(name)) => global(scopes, spelling(text, name)),
            Expression::Var(Var::Expression(path)) => {
                follow(text, scopes, path.prefix(), &Vec::from_iter(path.suffixes()))
            }
            Expression::FunctionCall(call) => follow(text, scopes, call.prefix(), &Vec::from_iter(call.suffixes())),
            Expression::BinaryOperator { lhs, binop: BinOp::Or(_), .. } => return self.global_of(text, scopes, lhs),
            _ => None,
        };
        found.map(String::from)
    }

    pub fn allow_aliases<'a>(&mut self, values: impl Iterator<Item = &'a Expression>) {
        for mut value in values {
            self.aliased.insert(value);
            while let Expression::BinaryOperator { lhs, binop: BinOp::Or(_), .. } = value {
                value = lhs;
                self.aliased.insert(value);
            }
        }
    }

    pub fn allow_inspection(&mut self, value: &Expression) {
        self.inspected.insert(value);
    }

    /// For each expression that is used as a value.
    pub fn read(&mut self, text: &str, scopes: &Scopes, expression: &Expression) {
        let is_aliased = self.aliased.remove(&std::ptr::from_ref(expression));
        let is_inspected = self.inspected.remove(&std::ptr::from_ref(expression));
        if let Some(name) = self.global_of(text, scopes, expression) {
            self.found.insert(match name.as_str() {
                "getfenv" => Touch::Exposes(ALL_GLOBALS.into()),
                _ if is_aliased || is_inspected => Touch::Inspects(name),
                _ => Touch::Exposes(name),
            });
        }
    }

    /// For the name that a call or a chain of fields starts with.
    pub fn start_from(&mut self, scopes: &Scopes, name: &str) {
        if matches!(global(scopes, name), Some(ALL_GLOBALS | "getfenv" | "setfenv")) {
            self.found.insert(Touch::Inspects(ALL_GLOBALS.into()));
        }
    }

    pub fn call(&mut self, text: &str, scopes: &Scopes, call: &FunctionCall) {
        let is_inspector = follow(text, scopes, call.prefix(), &[]).is_some_and(|name| INSPECTORS.contains(&name));
        if let Some(Suffix::Call(Call::AnonymousCall(arguments))) = call.suffixes().next().filter(|_| is_inspector) {
            self.inspected.extend(first_argument(arguments).map(std::ptr::from_ref));
        }
    }

    pub fn assign(&mut self, text: &str, scopes: &Scopes, target: &Var) {
        match target {
            Var::Name(name) => self.assign_path(scopes, &[spelling(text, name)]),
            Var::Expression(path) => {
                let suffixes: Vec<&Suffix> = path.suffixes().collect();
                let Some((last, before)) = suffixes.split_last() else { return };
                if let Some(owner) = follow(text, scopes, path.prefix(), before) {
                    self.assign_field(owner, field(text, last));
                }
            }
            _ => {}
        }
    }

    /// For a target such as `math`, `clamp`.
    pub fn assign_path(&mut self, scopes: &Scopes, path: &[&str]) {
        match (global(scopes, path[0]), &path[1..]) {
            (Some(name), []) if scopes.find(path[0]).is_none() => self.assign_field(ALL_GLOBALS, Some(name)),
            (Some(owner), [field]) => self.assign_field(owner, Some(field)),
            (Some(ALL_GLOBALS), [owner, field]) => self.assign_field(owner, Some(field)),
            _ => {}
        }
    }

    fn assign_field(&mut self, owner: &str, field: Option<&str>) {
        self.found.insert(match (owner, field) {
            (_, None) => Touch::Exposes(owner.into()),
            (ALL_GLOBALS, Some(name)) => Touch::Assigns(name.into()),
            (_, Some(field)) => Touch::AssignsField(owner.into(), field.into()),
        });
    }
}
