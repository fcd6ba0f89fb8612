//! The sorts of file that are found by name, each with its folder.

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Variants,
    Games,
    Specials,
    Rules,
}

impl Shelf {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Variants => "variants",
            Self::Games => "scripts/games",
            Self::Specials => "scripts/specials",
            Self::Rules => "scripts/rules",
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Variants { "toml" } else { "lua" }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Variants => "variant",
            Self::Games => "game",
            Self::Specials => "special move",
            Self::Rules => "house rule",
        }
    }

    pub fn key(self, name: &str) -> String {
        format!("{}/{name}.{}", self.folder(), self.extension())
    }

    pub(super) fn keys(self, name: &str) -> Vec<String> {
        let in_folder = (self == Self::Games).then(|| self.key(&format!("{name}/init")));
        [self.key(name)].into_iter().chain(in_folder).collect()
    }
}
