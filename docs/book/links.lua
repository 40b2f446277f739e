-- Points links at the book's pages, fails on any that lead nowhere, and adds the navigation.
local page = dofile("docs/book/page.lua")

local function page_of(path)
  local name = path == "docs/README.md" and "index"
    or path:match("^chapters/(.*)/README%.md$") or path:match("^docs/.*/(.*)%.md$")
  return name and name .. ".html"
end

local function require_heading(path, anchor)
  for _, block in ipairs(page.parse(path).blocks) do
    if block.t == "Header" and block.identifier == anchor then
      return
    end
  end
  page.fail(("%s has no heading #%s"):format(path, anchor))
end

local function relink(link)
  if link.target:match("^https?:") then
    return nil
  end
  local path, anchor = page.resolve(link.target)
  page.read(path)
  if page_of(path) and anchor ~= "" then
    require_heading(path, anchor)
  end
  link.target = page_of(path) and page_of(path) .. (anchor ~= "" and "#" .. anchor or "") or "../../" .. path
  return link
end

local function republish(image)
  if not image.classes:includes("made") then
    image.src = page.publish((page.resolve(image.src)))
  end
  return image
end

local function chapter_link(folder)
  local path = folder .. "/README.md"
  return pandoc.Link(page.parse(path).blocks[1].content, page_of(path))
end

function Pandoc(document)
  local meta, folders = document.meta, {}
  for folder in pandoc.utils.stringify(meta.chapters):gmatch("%S+") do
    table.insert(folders, folder)
  end
  for n, folder in ipairs(folders) do
    if folder .. "/README.md" == page.source then
      meta.previous = folders[n - 1] and { chapter_link(folders[n - 1]) }
      meta.next = folders[n + 1] and { chapter_link(folders[n + 1]) }
    end
  end
  local blocks = document.blocks:walk({ Link = relink, Image = republish })
  local title, position = blocks:find_if(function(block) return block.t == "Header" end)
  blocks:remove(position)
  meta.heading = title.content
  meta.pagetitle = pandoc.utils.stringify(meta.heading)
  return pandoc.Pandoc(blocks, meta)
end
