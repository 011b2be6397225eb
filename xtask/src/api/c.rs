//! What a compiled C program relies on, read from the header as cbindgen lays it out.

use std::collections::BTreeSet;

/// Each function, constant and enum value, and each field with its position in its struct.
pub(super) fn declarations(header: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut lines = header.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("typedef ").and_then(|rest| rest.strip_suffix(" {")) {
            let members = lines.by_ref().take_while(|line| !line.starts_with('}'));
            // New fields take the place of this one, and `tests/calls.c` asserts the sizes.
            let members = members.filter(|member| !member.contains(" reserved"));
            for (position, member) in members.enumerate() {
                if name.starts_with("struct") {
                    found.insert(format!("{name}: field {position:02}: {member}"));
                } else {
                    found.insert(format!("{name}: {member}"));
                }
            }
        } else if line.starts_with("typedef") || line.starts_with("#define POPCADE_MAX_") {
            found.insert(line.to_string());
        } else if line.contains('(') {
            let mut function = line.to_string();
            while !function.ends_with(';')
                && let Some(parameter) = lines.next()
            {
                function = format!("{function} {parameter}");
            }
            found.insert(function);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::declarations;

    const HEADER: &str = "
        #define POPCADE_ABI_VERSION 1
        typedef enum PopcadeSide {
          // Above (the axis).
          POPCADE_SIDE_UP = 0,
        } PopcadeSide;
        typedef struct PopcadeCell {
          uint32_t row;
          uint32_t column;
          uint64_t reserved[2];
        } PopcadeCell;
        int popcade_play(int move,
                         int *out);";

    #[test]
    fn it_lists_values_fields_and_whole_functions() {
        let expected = [
            "enum PopcadeSide: POPCADE_SIDE_UP = 0,",
            "int popcade_play(int move, int *out);",
            "struct PopcadeCell: field 00: uint32_t row;",
            "struct PopcadeCell: field 01: uint32_t column;",
        ];
        assert_eq!(Vec::from_iter(declarations(HEADER)), expected);
    }

    #[test]
    fn a_field_may_be_added_at_the_end_and_nowhere_else() {
        let with_field_before =
            |next: &str| declarations(&HEADER.replace(next, &format!("uint64_t layer;\n{next}")));
        assert!(declarations(HEADER).is_subset(&with_field_before("uint64_t reserved")));
        assert!(!declarations(HEADER).is_subset(&with_field_before("uint32_t column")));
    }
}
