//! Runs a scene in a real window.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use rumbo_arcade::{Canvas, Input, Key, Scene};
use softbuffer::{SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::input::Translator;

/// After a stall, the scene carries on from where it was rather than leaping.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub(crate) struct Display(EventLoop<()>);

impl Display {
    /// `None` if this machine has no display that can be reached.
    pub(crate) fn open() -> Option<Self> {
        #[cfg(target_os = "linux")]
        if lacks_keyboard_library() {
            eprintln!("note: a window on X11 needs libxkbcommon-x11");
            return None;
        }
        EventLoop::new().ok().map(Self)
    }

    /// Returns when the window is closed, or Q is pressed, or Escape if the scene has no use for it.
    pub(crate) fn show(self, title: &str, scene: &mut dyn Scene) -> Result<()> {
        let mut app =
            App { title, scene, translator: Translator::default(), view: None, outcome: Ok(()) };
        self.0.run_app(&mut app)?;
        app.outcome.map_err(|error| error.context("the window failed"))
    }
}

/// Slim installs of X11 go without it, and winit would panic.
#[cfg(target_os = "linux")]
fn lacks_keyboard_library() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let on_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    on_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
}

struct App<'a> {
    title: &'a str,
    scene: &'a mut dyn Scene,
    translator: Translator,
    view: Option<View>,
    outcome: Result<()>,
}

struct View {
    surface: Surface<Rc<Window>, Rc<Window>>,
    /// With the size and scale that it was made for.
    canvas: Option<(Canvas, PhysicalSize<u32>, f64)>,
    last_frame: Instant,
    next_frame: Instant,
    frame_time: Duration,
}

/// Softbuffer's errors cannot cross threads, which `anyhow` requires.
fn plain(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}

impl View {
    fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(800, 600))
            .with_min_inner_size(LogicalSize::new(400, 300));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let millihertz =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let frame_time = Duration::from_secs(1000) / millihertz.unwrap_or_default().max(60_000);
        let context = softbuffer::Context::new(window.clone()).map_err(plain)?;
        let surface = Surface::new(&context, window).map_err(plain)?;
        Ok(Self {
            surface,
            canvas: None,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            frame_time,
        })
    }

    fn present(&mut self, scene: &mut dyn Scene) -> Result<()> {
        let now = Instant::now();
        let dt = (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_STEP);
        // From when it was due, so that waking late does not lower the rate.
        self.next_frame = (self.next_frame + self.frame_time).clamp(now, now + self.frame_time);
        let (size, scale) =
            (self.surface.window().inner_size(), self.surface.window().scale_factor());
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        let canvas = match &mut self.canvas {
            Some((canvas, for_size, for_scale)) if (*for_size, *for_scale) == (size, scale) => {
                canvas
            }
            stale => {
                self.surface.resize(width, height).map_err(plain)?;
                let canvas = Canvas::new(size.width, size.height, scale as f32)
                    .ok_or(anyhow!("it is too large"))?;
                scene.input(Input::Resize(canvas.size()));
                &mut stale.insert((canvas, size, scale)).0
            }
        };
        scene.advance(dt.as_secs_f32());
        scene.draw(canvas);
        let mut buffer = self.surface.buffer_mut().map_err(plain)?;
        let age = buffer.age();
        canvas.copy_to(&mut buffer, age);
        buffer.present().map_err(plain)
    }
}

impl App<'_> {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = View::open(event_loop, self.title).map(|view| self.view = Some(view));
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(view) = &mut self.view else { return };
        let scale = view.surface.window().scale_factor();
        match (self.translator.translate(&event, scale, self.scene.is_steered()), event) {
            (Some(Input::KeyDown(Key::Escape)), _) if !self.scene.uses_escape() => {
                event_loop.exit()
            }
            (Some(Input::KeyDown(Key::Character('q'))), _)
            | (_, WindowEvent::CloseRequested | WindowEvent::Destroyed) => {
                event_loop.exit();
            }
            (Some(input), _) if view.canvas.is_some() => self.scene.input(input),
            (_, WindowEvent::RedrawRequested) if !event_loop.exiting() => {
                let outcome = view.present(self.scene);
                self.stop_on_error(event_loop, outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(view) = &self.view else { return };
        let due = view.next_frame;
        if Instant::now() < due {
            event_loop.set_control_flow(ControlFlow::WaitUntil(due));
        } else {
            // A hidden window may never get its redraw, so wait for it rather than spin.
            view.surface.window().request_redraw();
            event_loop.set_control_flow(ControlFlow::Wait);
        }
    }
}
