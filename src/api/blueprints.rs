//! Notes which tables an entity is made from, so that it can follow an edit to them.

use super::{BadValue, FromLua, calling_mod};
use crate::content::Content;
use crate::script::vm::{Lua, Raw, Value};
use crate::state::State;
use crate::world::physics::Joint;
use crate::world::{Blueprint, Entity, Owner, Part, Provenance, Template, World};
use rustc_hash::FxHashMap;

/// Who makes what the call in progress makes.
#[inline]
pub fn owner(lua: Lua, content: &Content, world: &mut World) -> Owner {
    calling_mod(lua, content).map_or(Owner::default(), |id| world.provenances.owner(id))
}

/// `blueprint` is what was read from `table`.
pub fn note_provenance(lua: Lua, table: Raw, blueprint: &mut Blueprint, owner: Owner) {
    blueprint.provenance = provenance(lua, table, Part::Entity, owner);
    let is_followed_whole = blueprint.provenance.table(Part::Entity).is_some();
    if is_followed_whole && blueprint.children.is_empty() {
        return;
    }
    for (key, value) in table.table().into_iter().flat_map(|table| table.entries()) {
        let Some(inner) = value.table() else { continue };
        let part = match key.bytes().unwrap_or_default() {
            b"look" => Part::Look,
            b"body" => Part::Body,
            b"collider" => Part::Collider,
            b"emitter" => Part::Emitter,
            b"children" => {
                for (child, place) in blueprint.children.iter_mut().zip(1..) {
                    note_provenance(lua, inner.get(Raw::from_number(place.into())), child, owner);
                }
                continue;
            }
            _ => continue,
        };
        if !is_followed_whole && let Some(number) = lua.origins().number_of(value) {
            blueprint.provenance.set_table(part, number);
        }
    }
}

pub fn provenance(lua: Lua, table: Raw, part: Part, owner: Owner) -> Provenance {
    let mut provenance = Provenance::of(owner);
    if let Some(number) = lua.origins().number_of(table) {
        provenance.set_table(part, number);
    }
    provenance
}

#[derive(PartialEq)]
enum Reading {
    /// A part stands alone in an empty blueprint.
    Entity(Box<Blueprint>),
    Joint(Joint),
}

fn read_table(table: Value, template: Template, state: &mut State) -> Result<Reading, BadValue> {
    let mut blueprint = Blueprint::default();
    match template.part {
        Part::Joint => return Joint::from_lua(table, state).map(Reading::Joint),
        Part::Look => blueprint.look = FromLua::from_lua(table, state)?,
        Part::Body => blueprint.body = FromLua::from_lua(table, state)?,
        Part::Collider => blueprint.collider = FromLua::from_lua(table, state)?,
        Part::Emitter => blueprint.emitter = FromLua::from_lua(table, state)?,
        Part::Entity => {
            blueprint = Blueprint::from_lua(table, state)?;
            note_provenance(table.lua, table.raw(), &mut blueprint, template.owner);
        }
    }
    Ok(Reading::Entity(blueprint.into()))
}

/// None if the table or its owner is gone.
fn read(lua: Lua, template: Template, state: &mut State) -> Option<Result<Reading, BadValue>> {
    let table = lua.origins().numbered_table(template.table)?;
    let owner = state.simulation.world.provenances.id_of(template.owner).unwrap_or(&state.setup.game);
    state.content.find(owner)?;
    // Its assets are looked for there.
    state.attribution.enter(owner);
    state.quotas.begin_call();
    Some(lua.with(table, |table| read_table(table, template, state)))
}

/// The blueprints that have been used, as they are before a reload or a line of the console.
pub struct Blueprints(Vec<(Template, Reading)>);

impl Blueprints {
    pub fn read(lua: Lua, state: &mut State) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        let templates = state.simulation.world.provenances.templates();
        let templates: Vec<Template> = templates.filter(|template| seen.insert(*template)).collect();
        // Play may have turned a table to another use.
        Self(templates.into_iter().filter_map(|template| Some((template, read(lua, template, state)?.ok()?))).collect())
    }

    /// Brings what has changed in them since to the entities. Returns the entities that must now be destroyed.
    pub fn follow_edits(self, lua: Lua, state: &mut State) -> Result<Vec<Entity>, String> {
        let mut edits = FxHashMap::default();
        for (template, before) in self.0 {
            let after = read(lua, template, state).transpose().map_err(|bad| bad.to_string())?;
            if let Some(after) = after.filter(|after| *after != before) {
                edits.insert(template, (before, after));
            }
        }
        let world = &mut state.simulation.world;
        let entities: Vec<Entity> = if edits.is_empty() { Vec::new() } else { world.entities().collect() };
        let mut dropped = Vec::new();
        for entity in entities {
            let slot = world.slot(entity)?;
            for edit in world.provenance(entity).templates().filter_map(|template| edits.get(&template)) {
                match edit {
                    (Reading::Entity(before), Reading::Entity(after)) => {
                        dropped.extend(world.follow_blueprint(slot, before, after)?);
                    }
                    (Reading::Joint(before), Reading::Joint(after)) => world.follow_joint(slot, before, after),
                    _ => unreachable!("a template is read in one way"),
                }
            }
        }
        world.provenances.forget_tables(|table| lua.origins().numbered_table(table).is_none());
        Ok(dropped)
    }
}
