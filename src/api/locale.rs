//! `locale`

use super::*;
use crate::content::Content;
use crate::content::locale::{ENGLISH, Message};
use crate::script::vm::Lua;
use crate::state::Setup;
use crate::suggest::unknown;
use fluent_bundle::{FluentArgs, FluentValue};
use serde_json::Value as Json;

/// The menu's follows the player's choice as it is made.
fn language<'a>(setup: &'a Setup, catalog: &'a Json) -> &'a str {
    catalog["language"].as_str().or(setup.language.as_deref()).unwrap_or(ENGLISH)
}

/// The package and the id that `name` means.
fn split<'a>(name: &'a str, caller: Option<&'a str>, setup: &'a Setup) -> (&'a str, &'a str) {
    name.split_once(':').unwrap_or((caller.unwrap_or(&setup.game), name))
}

fn fluent_value(value: &Json) -> Result<FluentValue<'_>, String> {
    /// Plural rules work on whole numbers of 64 bits, for each side of the point.
    const LARGEST: f64 = 1e15;
    match (value, value.as_f64()) {
        (Json::String(text), _) => Ok(text.as_str().into()),
        (_, Some(number)) if number.abs() >= LARGEST => Ok(format!("{number:e}").into()),
        // Adding zero turns a negative zero into a plain one.
        (_, Some(number)) if number.fract() == 0.0 => Ok((number + 0.0).into()),
        (_, Some(number)) => Ok(((number * 1e6).round() / 1e6 + 0.0).into()),
        _ => Err(format!("expected a string or a number, got {value}")),
    }
}

fn fluent_values(values: &Json) -> Result<FluentArgs<'_>, String> {
    let mut found = FluentArgs::new();
    match values {
        Json::Null => {}
        Json::Array(items) if items.is_empty() => {}
        Json::Object(fields) => {
            for (name, value) in fields {
                found.set(name.as_str(), fluent_value(value).map_err(|cause| format!("values.{name}: {cause}"))?);
            }
        }
        _ => return Err(format!("values: expected a table such as {{ count = 3 }}, got {values}")),
    }
    Ok(found)
}

fn no_such_text(content: &Content, package: &str, id: &str) -> String {
    let ids = content.texts.files(package, ENGLISH).iter().flat_map(|file| file.ids());
    format!("{} in {package}/locale/en.ftl", unknown("text", id, ids))
}

fn text(
    content: &Content,
    setup: &Setup,
    language: &str,
    name: &str,
    values: &Json,
    lua: Lua,
) -> Result<String, String> {
    let (package, id) = split(name, lua.caller(), setup);
    let values = fluent_values(values)?;
    match content.texts.text(Message { package, id, values: Some(&values) }, language) {
        Some(text) => text.map_err(|cause| format!("{name}: {cause}")),
        None => Err(no_such_text(content, package, id)),
    }
}

module! {
    /// Texts in the player's language. A package keeps its own in `locale/en.ftl`, `locale/es.ftl` and so on, which
    /// are Fluent files. An id such as `"puente:level-won"` means another package's text.
    ///
    /// ```lua
    /// -- In locale/en.ftl: score = Score: { $points }
    /// events.on("draw", function()
    ///   draw.text(locale.text("score", { points = 120 }), 24, 16)
    /// end)
    /// ```
    MODULE = "locale" {
        /// Returns the message with this id, in English if the player's language lacks it. `values` has a string or a
        /// number for each of its variables. An id that no language has is an error.
        fn text([content, setup, catalog], id: &str, values: Option<Json>), lua -> String {
            text(content, setup, language(setup, catalog), id, &values.unwrap_or_default(), lua)
        }

        /// Returns the message with this id, or nil if there is none in the player's language or in English. Use it for
        /// a text that is written in a JSON file, as in `locale.find("level-" .. id .. "-name") or level.name`.
        fn find([content, setup, catalog], id: &str), lua -> Option<String> {
            let (package, id) = split(id, lua.caller(), setup);
            Ok(content.texts.find(package, id, language(setup, catalog)))
        }

        /// Returns the code of the player's language, such as `"en"` or `"es-MX"`.
        fn language([setup, catalog]) -> String {
            Ok(language(setup, catalog).into())
        }
    }
}
