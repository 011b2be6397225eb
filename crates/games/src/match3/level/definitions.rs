//! Reading what a level defines: its elements, then its symbols, then the elements' triggers.

use super::elements::read_element;
use super::reactions::read_food_and_triggers;
use super::symbols::Vocabulary;
use crate::TextError;
use crate::match3::element::Element;
use crate::match3::piece::Color;
use crate::match3::style::Style;
use crate::text::Section;

impl<'a> Vocabulary<'a> {
    pub(super) fn read(
        file: &Section<'a>,
        colors: Color,
        style: Style,
    ) -> Result<Vocabulary<'a>, TextError> {
        const MAX_DEFINED: usize = 64;
        let mut elements: Vec<_> =
            Element::PRESETS.into_iter().filter_map(Element::preset).collect();
        let mut sound = Vec::new();
        for (entry, count) in file.entries_under("elements")?.into_iter().zip(1..) {
            if count > MAX_DEFINED {
                return Err(entry
                    .key_at
                    .error(format!("more than {MAX_DEFINED} elements are defined")));
            }
            let earlier_faults = file.faults.count();
            if let Some(element) = file.faults.recover(read_element(&entry, colors))? {
                elements.retain(|preset| preset.name != element.name);
                elements.push(element);
                sound.extend((file.faults.count() == earlier_faults).then_some(entry));
            }
        }
        let mut vocabulary = Vocabulary::new(file, elements, colors, style)?;
        // These name other elements, so all must be known by now.
        for entry in sound {
            let index = vocabulary.element_named(&entry.key).expect("it has been read");
            vocabulary.elements[index] = read_food_and_triggers(&entry, index, &vocabulary)?;
        }
        Ok(vocabulary)
    }
}
