use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Sector, Turn, ViewCone};

use crate::chain::Chain;
use crate::walls::scattered;

pub(crate) fn sight(chain: &mut Chain) {
    let (walls, mut polygon) = (scattered(chain, 40, 40.0), Vec::new());
    for _ in 0..1000 {
        let (eye, target) = (chain.point(), chain.point());
        let cone = ViewCone::new(eye, Sector::around(chain.angle(), Turn::QUARTER), 90.0);
        cone.outline(&walls, &mut polygon);
        chain.points(&polygon);
        chain.add(cone.sees(&walls, target).into());
        chain.add(cone.sees_circle(&walls, target, 20.0).into());
    }
}

pub(crate) fn turret(chain: &mut Chain) {
    let arc = Sector::around(Angle::ZERO, Turn::from_degrees(130.0));
    let mut turret = Turret::new(Gun::new([0.0; 2], 200.0).barrel(9.0).arc(arc), Turn::QUARTER);
    for _ in 0..5000 {
        turret.set_mount(chain.point(), chain.angle(), chain.point());
        turret.turn_toward(chain.angle(), 0.4);
        chain.points(&[turret.muzzle(), turret.shot_velocity()]);
        let (target, path) = (chain.point(), [(); 3].map(|()| chain.point()));
        let shots = [turret.intercept(target, path[0]), turret.intercept_path(target, path, 90.0)];
        for shot in shots.into_iter().flatten() {
            chain.angles(&[shot.angle()]);
            chain.points(&[shot.point(), [shot.time(), shot.distance()]]);
            chain.add(turret.would_hit(&shot, 30.0).into());
        }
    }
}
