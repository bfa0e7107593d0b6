//! The requests and answers of the routes that the page reads.

use std::num::IntErrorKind;

use hyper::body::{Bytes, Incoming};
use hyper::header::{ETAG, HeaderName, HeaderValue, IF_NONE_MATCH};
use hyper::{HeaderMap, Request, StatusCode, Uri};
use percent_encoding::percent_decode_str;
use rtp_map::{Layer, Tile, TileId};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tess_rtp_engine::{ColumnPos, Rect};

use super::answers::{self, Answer, reply};
use crate::areas::Areas;
use crate::page::{Page, ShownArea};
use crate::refusal::{Reason, Refusal};

const REGIONS_LEFT: HeaderName = HeaderName::from_static("regions-left");
/// No world reaches further, in blocks.
const WORLD: f64 = 30_000_000.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum PageRoute {
    Check,
    Land,
    Marks,
    Tile,
}

pub(super) async fn answer(
    route: PageRoute,
    request: &Request<Incoming>,
    areas: &Areas,
    page: &Page,
) -> Result<Answer, Refusal> {
    let area = |name: Option<&str>| ShownArea::of(areas.find(name)?);
    Ok(match route {
        PageRoute::Check => {
            let asked: CheckQuery = query(request.uri())?;
            let column = ColumnPos::new(block("x", &asked.x)?, block("z", &asked.z)?);
            answers::json(
                &reply(page.check(area(asked.area.as_deref())?, column)?, Reason::Busy).await?,
            )
        }
        PageRoute::Land => {
            let asked: LandQuery = query(request.uri())?;
            answers::json(&reply(page.land(area(asked.area.as_deref())?)?, Reason::Busy).await?)
        }
        PageRoute::Marks => {
            let asked: MarksQuery = query(request.uri())?;
            let marks = page.marks(area(asked.area.as_deref())?, asked.view()?)?;
            answers::json(&reply(marks, Reason::Busy).await?)
        }
        PageRoute::Tile => {
            let (name, id) = tile_of(request.uri().path())?;
            let tile = reply(page.tile(area(Some(&name))?, id)?, Reason::Busy).await?;
            tile_answer(tile, request.headers())
        }
    })
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LandQuery {
    area: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckQuery {
    area: Option<String>,
    x: String,
    z: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct MarksQuery {
    area: Option<String>,
    min_x: String,
    min_z: String,
    max_x: String,
    max_z: String,
}

impl MarksQuery {
    fn view(&self) -> Result<Rect, Refusal> {
        let min = (block("min_x", &self.min_x)?, block("min_z", &self.min_z)?);
        Ok(Rect::new(min, (block("max_x", &self.max_x)?, block("max_z", &self.max_z)?)))
    }
}

fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Refusal> {
    serde_urlencoded::from_str(uri.query().unwrap_or_default())
        .map_err(|cause| Reason::BadRequest.because(format_args!("{:.200}", cause.to_string())))
}

/// The block that a coordinate lies in. It may have decimals, as the game shows them.
fn block(name: &str, text: &str) -> Result<i32, Refusal> {
    let number = text.trim().parse::<f64>().ok().filter(|it| (-WORLD..WORLD).contains(it));
    number.map(|it| it.floor() as i32).ok_or_else(|| {
        Reason::BadRequest.because(format_args!("`{name}` must be a number within {WORLD} of 0"))
    })
}

/// The area and the tile that a path names.
fn tile_of(path: &str) -> Result<(String, TileId), Refusal> {
    let parts = path.strip_prefix("/v1/tiles/").and_then(|rest| rest.strip_suffix(".png"));
    let parts: Vec<_> = parts.unwrap_or_default().split('/').collect();
    let [area, layer, zoom, x, z] = parts[..] else {
        return Err(Reason::NoRoute.because("a tile is /v1/tiles/AREA/LAYER/ZOOM/X/Z.png"));
    };
    let [zoom, x, z] = [number("ZOOM", zoom)?, number("X", x)?, number("Z", z)?];
    let Some(&layer) = Layer::ALL.iter().find(|it| it.name() == layer) else {
        let names: Vec<_> = Layer::ALL.iter().map(|it| it.name()).collect();
        return Err(Reason::NoTile.because(format_args!("the layers are {}", names.join(", "))));
    };
    let id = TileId::new(layer, zoom, x, z).ok_or_else(|| {
        let (name, (closest, furthest)) = (layer.name(), layer.zooms().into_inner());
        Reason::NoTile.because(format_args!(
            "{name} has the zooms {closest} to {furthest}, and tiles within {WORLD} blocks of 0"
        ))
    })?;
    Ok((percent_decode_str(area).decode_utf8_lossy().into_owned(), id))
}

/// One that is too large is still a number, of a tile out of range.
fn number(name: &str, text: &str) -> Result<i32, Refusal> {
    text.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Ok(i32::MAX),
        _ => Err(Reason::BadRequest.because(format_args!("{name} must be a whole number"))),
    })
}

/// 202 says that the tile lacks regions yet, and 304 that the client has this very picture.
fn tile_answer(tile: Tile, asked: &HeaderMap) -> Answer {
    let tag = HeaderValue::try_from(format!("\"{:016x}\"", tile.digest)).expect("it is ASCII");
    let (status, png) = match tile.regions_left {
        _ if asked.get(IF_NONE_MATCH) == Some(&tag) => (StatusCode::NOT_MODIFIED, Bytes::new()),
        0 => (StatusCode::OK, Bytes::from_owner(tile.png)),
        _ => (StatusCode::ACCEPTED, Bytes::from_owner(tile.png)),
    };
    let mut answer = answers::with_type("image/png", png);
    *answer.status_mut() = status;
    answer.headers_mut().extend([(ETAG, tag), (REGIONS_LEFT, tile.regions_left.into())]);
    answer
}
