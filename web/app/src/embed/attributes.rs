//! The attributes of `<triptych-shader>` that change its scene: read for an embed, and written for Share's snippet.

use crate::browser::parse_number;
use crate::model::Tab;
use triptych_scene::{Lines, Moment, Number, Scene, TextureSource, UnknownWord, parse_numbers, parse_size};

/// Those that [`apply`] knows.
pub const NAMES: [&str; 10] =
    ["dialect", "stage", "uniforms", "textures", "highlight", "autoplay", "size", "pixel", "time", "tab"];

/// A texture's name, and the URL of its image.
pub type WantedImage = (String, String);

/// What belongs to a pass goes to the one that is shown. Returns the images that are still to be fetched.
pub fn apply(scene: &mut Scene, name: &str, value: &str) -> Result<Vec<WantedImage>, String> {
    let mut images = Vec::new();
    let shown = scene.shown_pass();
    let pass = &mut scene.passes[shown];
    match name {
        "dialect" => pass.options.dialect = choice(value)?,
        "stage" => pass.set_stage(choice(value)?),
        "uniforms" => {
            for (path, numbers) in settings(value)? {
                scene.values.insert(path.into(), parse_numbers(numbers, parse_number)?);
            }
        }
        "textures" => {
            for (path, source) in settings(value)? {
                match TextureSource::from_name(source) {
                    Some(source) => pass.bind(path, source),
                    None => images.push((path.into(), source.into())),
                }
            }
        }
        "highlight" if value.trim().is_empty() => scene.view.highlights.clear(),
        "highlight" => scene.view.highlights = Lines::parse_list(value, pass.shader().file)?,
        "tab" => scene.view.tab = tab(value)?,
        "size" => scene.view.size = Some(parse_size(value)?),
        "pixel" if value.trim().is_empty() => scene.view.pixel = None,
        "pixel" => scene.view.pixel = Some(pixel(value).ok_or(format!("`{value}` is not a pixel such as 40,25"))?),
        "time" => scene.view.moment = Moment::at(seconds(value).ok_or(format!("`{value}` is not a time in seconds"))?),
        _ => scene.view.paused = value == "false",
    }
    Ok(images)
}

/// Gives the source, or an attribute that a running embed follows, another value. `base` has none applied.
pub fn replace(scene: &mut Scene, base: &Scene, name: &str, value: Option<&str>) -> Result<(), String> {
    match name {
        "source" => {
            set_source(scene, value.unwrap_or_default().into());
            return Ok(());
        }
        "uniforms" => scene.values.clone_from(&base.values),
        "highlight" => scene.view.highlights.clone_from(&base.view.highlights),
        "pixel" => scene.view.pixel = base.view.pixel,
        "time" => scene.view.moment = base.view.moment,
        _ => scene.view.paused = base.view.paused,
    }
    value.map_or(Ok(()), |value| apply(scene, name, value).map(drop))
}

/// The file that scripts know as the source.
pub fn source_file(scene: &Scene) -> u32 {
    scene.passes[scene.final_pass()].shader().file
}

pub fn source(scene: &Scene) -> &str {
    &scene.files[source_file(scene) as usize].text
}

pub fn set_source(scene: &mut Scene, text: String) {
    let file = source_file(scene);
    scene.files[file as usize].text = text;
}

pub fn complaint(name: &str, why: &str) -> String {
    format!("In `{name}`, {why}.")
}

pub fn is_complaint_of(name: &str, complaint: &str) -> bool {
    complaint.starts_with(&format!("In `{name}`"))
}

/// The names in `NAME=VALUE; NAME=VALUE`.
pub fn named(text: &str) -> impl Iterator<Item = &str> {
    settings(text).unwrap_or_default().into_iter().map(|(name, _)| name)
}

fn tab(word: &str) -> Result<Option<String>, String> {
    let names = Tab::STORED.map(|(_, name)| name);
    match word {
        "spirv" => Ok(None),
        _ if names.contains(&word) => Ok(Some(word.into())),
        _ => Err(format!("`{word}` is not one of spirv, {}", names.join(", "))),
    }
}

fn pixel(text: &str) -> Option<[u32; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

fn seconds(text: &str) -> Option<f64> {
    parse_number(text.trim()).filter(|time| time.is_finite() && *time >= 0.0)
}

fn choice<T: std::str::FromStr<Err = UnknownWord>>(word: &str) -> Result<Option<T>, String> {
    if word == "auto" {
        return Ok(None);
    }
    let complain = |unknown: UnknownWord| format!("`{word}` is not one of auto, {}", unknown.choices.join(", "));
    word.parse().map(Some).map_err(complain)
}

/// Reads `NAME=VALUE; NAME=VALUE`.
fn settings(text: &str) -> Result<Vec<(&str, &str)>, String> {
    let parts = text.split(';').map(str::trim).filter(|part| !part.is_empty());
    let settings = parts.map(|part| part.split_once('=').ok_or_else(|| format!("`{part}` is not NAME=VALUE")));
    settings.map(|setting| setting.map(|(name, value)| (name.trim(), value.trim()))).collect()
}

/// What an attribute would have to be to give this scene. It is empty where the default does.
pub fn value(scene: &Scene, name: &str) -> String {
    let list = |parts: &mut dyn Iterator<Item = String>, between| parts.collect::<Vec<_>>().join(between);
    let uniform = |(path, numbers): (&String, &Vec<Number>)| {
        format!("{path}={}", list(&mut numbers.iter().map(Number::to_string), ","))
    };
    let lines = |&Lines { first, last, .. }: &Lines| match first == last {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    let (pass, view) = (&scene.passes[scene.shown_pass()], &scene.view);
    match name {
        "dialect" => pass.options.dialect.map(|dialect| dialect.to_string()).unwrap_or_default(),
        "stage" => pass.shader().stage.map(|stage| stage.to_string()).unwrap_or_default(),
        "uniforms" => list(&mut scene.values.iter().map(uniform), "; "),
        "textures" => list(&mut pass.textures.iter().map(|(path, it)| format!("{path}={}", it.source.name())), "; "),
        "highlight" => list(&mut view.highlights.iter().map(lines), ","),
        "autoplay" if view.paused => "false".into(),
        "tab" => view.tab.clone().unwrap_or_default(),
        "size" => view.size.map(|[width, height]| format!("{width}x{height}")).unwrap_or_default(),
        "pixel" => view.pixel.map(|[x, y]| format!("{x},{y}")).unwrap_or_default(),
        _ => String::new(),
    }
}

/// The attributes that turn the scene's source into the scene, or `None` if only a link can say all of it.
pub fn of(scene: &Scene) -> Option<Vec<(&'static str, String)>> {
    let (main, view) = (scene.main_file(), &scene.view);
    let values = NAMES.into_iter().map(|name| (name, value(scene, name)));
    let attributes: Vec<_> = values.filter(|(_, value)| !value.is_empty()).collect();

    let mut rebuilt = Scene::new(&main.name, &main.text);
    for (name, value) in &attributes {
        apply(&mut rebuilt, name, value).ok()?;
    }
    rebuilt.release.clone_from(&scene.release);
    if !view.paused {
        rebuilt.view.moment = view.moment;
    }
    // An element drops the blank lines and the indent that its text starts with, which would move the highlights.
    (rebuilt == *scene && !main.text.starts_with(char::is_whitespace)).then_some(attributes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_scene::Wrap;

    fn scene_with(attributes: &[(&str, &str)]) -> Result<Scene, String> {
        let mut scene = Scene::new("shader", "void main() {}");
        attributes.iter().try_for_each(|(name, value)| apply(&mut scene, name, value).map(drop))?;
        Ok(scene)
    }

    #[test]
    fn attributes_are_written_as_they_are_read() {
        let attributes = [
            ("dialect", "webgl"),
            ("stage", "frag"),
            ("uniforms", "gain=2; lights[1].tint=1,0.5,-3"),
            ("textures", "iChannel0=noise"),
            ("highlight", "3,7-9"),
            ("autoplay", "false"),
            ("size", "80x50"),
            ("pixel", "40,25"),
            ("tab", "wgsl"),
        ];
        let scene = scene_with(&attributes).unwrap();
        assert_eq!(scene.values["lights[1].tint"], [1.0, 0.5, -3.0]);
        assert_eq!(of(&scene).unwrap(), attributes.map(|(name, value)| (name, value.to_owned())));
    }

    #[test]
    fn what_attributes_cannot_say_needs_a_link() {
        let changes: [fn(&mut Scene); 4] = [
            |scene| scene.passes[0].options.defines.push("FAST".into()),
            |scene| scene.passes[0].textures.entry("t".into()).or_default().wrap = Wrap::Clamp,
            |scene| scene.view.step = Some(2),
            |scene| (scene.view.paused, scene.view.moment.time) = (true, 2.0),
        ];
        for change in changes {
            let mut scene = scene_with(&[]).unwrap();
            change(&mut scene);
            assert_eq!(of(&scene), None);
        }
    }

    #[test]
    fn an_image_is_left_to_fetch() {
        let wanted = apply(&mut Scene::new("", ""), "textures", " a = sky ; b = cat.png?size=2 ;");
        assert_eq!(wanted, Ok(vec![("b".into(), "cat.png?size=2".into())]));
    }

    #[test]
    fn a_bad_value_is_named() {
        assert_eq!(scene_with(&[("uniforms", "gain")]), Err("`gain` is not NAME=VALUE".into()));
        assert_eq!(scene_with(&[("uniforms", "gain=x")]), Err("`x` is not a finite number".into()));
        assert_eq!(scene_with(&[("pixel", "4")]), Err("`4` is not a pixel such as 40,25".into()));
        assert_eq!(scene_with(&[("time", "-1")]), Err("`-1` is not a time in seconds".into()));
        assert!(scene_with(&[("dialect", "hlsl")]).unwrap_err().starts_with("`hlsl` is not one of auto, vulkan"));
    }
}
