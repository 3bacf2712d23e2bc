//! Bounce light, baked in the background.

use backlot_session::viewport::PaneKind;
use backlot_tests::shapes::{matte, model, save, sphere};
use backlot_tests::srgb;
use glam::Vec3;

use super::*;

#[test]
fn the_view_gets_its_bounce_light_by_itself() {
    let (folder, mut globe, mut wall) = (tempfile::tempdir().unwrap(), sphere(), matte(Vec3::splat(0.75)));
    globe.indices.reverse();
    globe.normals.iter_mut().for_each(|normal| *normal = -*normal);
    wall.emissive = Vec3::splat(0.1);
    let file = folder.path().join("globe.glb");
    save(model([(globe, wall)]), &file);
    let tables = format!(
        "look = {{ gi = true, gi_detail = 0.1 }}\ncameras.main.focal_length = 35\nsets.globe.model = '{}'",
        file.display()
    );
    let mut user = User::new(&format!("format = 1\nfps = 24\nduration = 2\n{tables}"));
    user.view();
    let shot = user.understudy.panes().into_iter().find(|pane| pane.kind == PaneKind::Shot).unwrap().screen;
    let place = (user.understudy.place_of(Panel::Viewport).unwrap().min + shot.min + 0.4 * shot.size()) / WINDOW;
    // The glow over one less the albedo, and the tone curve takes 0.04 off.
    let expected = Vec3::splat(srgb(0.1 / (1.0 - 0.75) - 0.04));
    eventually("light has bounced", || {
        user.screen.grab().at(place.x, place.y).abs_diff_eq(expected, 0.02).then_some(())
    });
}
