use rumbo::Walls;
use rumbo_nav::{Agent, Crowd, FlowField};

let walls = Walls::new([[[400.0, 0.0], [400.0, 300.0]]])?;
let rat = |n: u16| {
    let place = [n % 60, n / 60].map(|it| f32::from(it) * 5.0);
    Agent::new(place, 2.2, 50.0)
};
let mut horde: Crowd = (0..3000).map(rat).collect();
let (mut field, player) = (FlowField::new(2.2, 16.0), [480.0, 120.0]);

// Each frame:
field.update(&walls, [player])?;
horde.step(&walls, 1.0 / 60.0, |_, rat| rat.follow(&field))?;
