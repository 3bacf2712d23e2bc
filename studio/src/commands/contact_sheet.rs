//! `backlot contact-sheet`.

use std::path::PathBuf;

use backlot_capture::{Format, Recorder, Settings};
use backlot_render::{Align, Fonts, TextStyle};
use glam::{IVec2, UVec2};

use crate::failure::Failure;
use crate::graphics::{Display, Graphics};
use crate::recording::{Audience, Flags, Interrupt, PictureFlags, Progress, Slate, Stage, Subtitles, Take, timecode};
use crate::{messages, output, project};

/// Of each shot's picture, where `--size` gives none.
const WIDTH: u32 = 480;
const PAPER: [u8; 4] = [24, 25, 28, 255];
const BRIGHT: [u8; 4] = [240, 240, 240, 255];
const DIM: [u8; 4] = [160, 164, 172, 255];

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help("The size of each shot's picture [default: 480 wide, at the cutscene's aspect]")))]
pub struct Arguments {
    /// A source (.cut.toml), an export (.cut) or a pack (.zip)
    file: PathBuf,
    /// The .png to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Shots in a row [default: enough to make a square]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    columns: Option<u32>,
    #[command(flatten)]
    picture: PictureFlags,
}

/// Where things go on the sheet, in pixels from its top left.
struct Grid {
    picture: UVec2,
    cells: UVec2,
    /// The size of a caption's letters, and the gap between pictures.
    em: u32,
}

impl Grid {
    fn cell(&self) -> UVec2 {
        self.picture + UVec2::new(1, 4) * self.em
    }

    fn size(&self) -> UVec2 {
        self.cell().saturating_mul(self.cells).saturating_add(UVec2::splat(self.em))
    }

    fn corner(&self, index: u32) -> UVec2 {
        self.cell() * UVec2::new(index % self.cells.x, index / self.cells.x) + self.em
    }
}

struct Sheet {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Sheet {
    /// Lays RGBA rows of `width` over the sheet, leaving out what is beyond `most` pixels across or off the sheet.
    fn paste(&mut self, rgba: &[u8], width: u32, corner: IVec2, most: u32) {
        let corner = corner.max(IVec2::ZERO);
        let rows = self.pixels.chunks_mut(self.width).skip(corner.y as usize);
        for (row, over) in rows.zip(rgba.as_chunks::<4>().0.chunks(width.max(1) as usize)) {
            for (pixel, over) in row.iter_mut().skip(corner.x as usize).zip(over).take(most as usize) {
                let mixed = |under: u8, value: u8| {
                    (u32::from(under) * u32::from(255 - over[3]) + u32::from(value) * u32::from(over[3])) / 255
                };
                (0..3).for_each(|channel| pixel[channel] = mixed(pixel[channel], over[channel]) as u8);
            }
        }
    }
}

pub fn run(Arguments { file, output, columns, picture }: Arguments) -> Result<(), Failure> {
    if !project::has_extension(&output, "png") {
        return Err(Failure::misnamed(&output, "a contact sheet is written as a .png"));
    }
    let flags = Flags { picture, subtitles: Some(Subtitles::Off), ..Flags::default() };
    let mut take = Take::open(&file, flags, Format::Png, WIDTH)?;
    let (slates, rate) = (Slate::all(&take.cutscene), take.cutscene.frame_rate());
    let count = slates.len().max(1) as u32;
    let columns = columns.unwrap_or((count as f32).sqrt().ceil() as u32).min(count);
    let grid = Grid {
        picture: take.size,
        cells: UVec2::new(columns, count.div_ceil(columns)),
        em: (take.size.x / 30).max(10),
    };
    let settings = Settings::new(grid.size().x, grid.size().y, (1, 1), 0..1);
    Recorder::check(&output, &settings).map_err(output::refusal)?;

    let (reel, display, interrupt) = (take.reel()?, Display::any()?, Interrupt::catch()?);
    output::require_apart(&output, take.files())?;
    let mut recorder = Recorder::create(&output, &settings)?;
    let mut sheet =
        Sheet { width: grid.size().x as usize, pixels: vec![PAPER; grid.size().element_product() as usize] };
    let (fonts, mut style) = (Fonts::new(take.cutscene.language()), TextStyle::default());
    style.align = Align::Left;
    Graphics::hidden(&display, |graphics| {
        let mut stage = Stage::new(graphics, &take, reel, &interrupt)?;
        let mut progress = Progress::new(0, count.into(), Audience::Nobody)?;
        for (index, slate) in (0..).zip(&slates) {
            let corner = grid.corner(index).as_ivec2();
            sheet.paste(&stage.still(slate.frames.start + slate.length() / 2)?, take.size.x, corner, take.size.x);
            let (start, seconds) = (timecode(rate, slate.frames.start), slate.length() as f64 / rate.fps());
            let mut facts = format!("{start}  ·  {seconds:.1} s  ·  {:.0} mm", stage.focal_length());
            if slate.camera != slate.name {
                facts += &format!("  ·  {}", slate.camera);
            }
            let em = grid.em as f32;
            for (text, size, color, below) in [(slate.label(), 1.1, BRIGHT, 1.2), (facts, 0.9, DIM, 2.5)] {
                (style.size, style.color) = (size * em, color);
                let text = fonts.draw(&text, &style);
                let offset =
                    IVec2::new((-0.3 * em) as i32, (take.size.y as f32 + below * em) as i32 - text.height as i32 / 2);
                sheet.paste(&text.rgba, text.width, corner + offset, take.size.x);
            }
            progress.advance();
        }
        Ok(())
    })?;
    recorder.write_frame(0, sheet.pixels.into_flattened())?;
    recorder.finish()?;
    messages::wrote(&output);
    Ok(())
}
