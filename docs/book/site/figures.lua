-- Gives each picture its caption, and a link to itself at full size. A page that has a still gets the
-- script that brings it to life, and a page that has a film gets the player.
local page = dofile("docs/book/page.lua")
local has_live_figure, has_film = false, false

function Image(image)
  has_film = has_film or image.attributes.frames ~= nil
end

function Para(block)
  local image = page.lone_image(block)
  if not image then
    return nil
  end
  local live = image.attributes.still
  has_live_figure = has_live_figure or live ~= nil
  local picture = pandoc.Plain(pandoc.Link(image, image.src, "", { class = "picture" }))
  local caption = pandoc.Div(pandoc.Plain(image.caption), { class = "caption" })
  return pandoc.Div({ picture, caption }, { class = "figure", ["data-live"] = live })
end

function Meta(meta)
  meta.live, meta.film = has_live_figure, has_film
  meta.controls = has_live_figure or has_film
  return meta
end
