return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 5,
  height = 3,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 9,
  nextobjectid = 30,
  properties = {},
  tilesets = {
    {
      name = "land",
      firstgid = 1,
      filename = "../sets/land.tsx"
    },
    {
      name = "props",
      firstgid = 9,
      filename = "../sets/props.tsx"
    },
    {
      name = "own",
      firstgid = 13,
      tilewidth = 16,
      tileheight = 16,
      spacing = 0,
      margin = 0,
      columns = 4,
      image = "../sets/land.png",
      imagewidth = 64,
      imageheight = 32,
      objectalignment = "unspecified",
      tileoffset = {
        x = 0,
        y = 0
      },
      grid = {
        orientation = "orthogonal",
        width = 16,
        height = 16
      },
      properties = {},
      wangsets = {},
      tilecount = 8,
      tiles = {
        {
          id = 0,
          objectGroup = {
            type = "objectgroup",
            draworder = "topdown",
            id = 2,
            name = "",
            visible = true,
            opacity = 1,
            offsetx = 0,
            offsety = 0,
            parallaxx = 1,
            parallaxy = 1,
            properties = {},
            objects = {
              {
                id = 1,
                name = "",
                type = "",
                shape = "polyline",
                x = 0,
                y = 0,
                width = 0,
                height = 0,
                rotation = 0,
                visible = true,
                polyline = {
                  { x = 0, y = 0 },
                  { x = 8, y = 8 },
                  { x = 16, y = 0 }
                },
                properties = {}
              }
            }
          }
        }
      }
    }
  },
  layers = {
    {
      type = "tilelayer",
      x = 0,
      y = 0,
      width = 5,
      height = 3,
      id = 1,
      name = "ground",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["depth"] = -2
      },
      encoding = "lua",
      data = {
        0, 3, 0, 12, 13,
        2, 2147483650, 3758096386, 4, 5,
        1, 1, 6, 14, 1
      }
    },
    {
      type = "imagelayer",
      image = "../sets/land.png",
      id = 2,
      name = "sky",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      repeatx = false,
      repeaty = false,
      properties = {}
    },
    {
      type = "group",
      id = 3,
      name = "outer",
      visible = true,
      opacity = 1,
      offsetx = 100,
      offsety = -7.5,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["oneWay"] = true
      },
      layers = {
        {
          type = "group",
          id = 4,
          name = "inner",
          visible = false,
          opacity = 1,
          offsetx = 3,
          offsety = 0,
          parallaxx = 1,
          parallaxy = 1,
          properties = {},
          layers = {
            {
              type = "objectgroup",
              draworder = "topdown",
              id = 5,
              name = "ledges",
              visible = true,
              opacity = 1,
              offsetx = 0.5,
              offsety = 2,
              parallaxx = 1,
              parallaxy = 1,
              properties = {},
              objects = {
                {
                  id = 1,
                  name = "",
                  type = "",
                  shape = "rectangle",
                  x = 0,
                  y = 0,
                  width = 20,
                  height = 4,
                  rotation = 0,
                  visible = true,
                  properties = {}
                }
              }
            }
          }
        },
        {
          type = "objectgroup",
          draworder = "topdown",
          id = 7,
          name = "",
          visible = true,
          opacity = 1,
          offsetx = 0,
          offsety = 0,
          parallaxx = 1,
          parallaxy = 1,
          properties = {},
          objects = {}
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 6,
      name = "things",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 2,
          name = "007",
          type = "door & tür",
          shape = "rectangle",
          x = 4.25,
          y = 60,
          width = 10,
          height = 20,
          rotation = 30,
          visible = true,
          properties = {
            ["count"] = 7,
            ["empty"] = "",
            ["key"] = { id = 3 },
            ["lines"] = "one\n\"two\" < three",
            ["mood"] = "calm",
            ["next"] = "../sets/land.png",
            ["noFile"] = "",
            ["noKey"] = { id = 0 },
            ["noTint"] = "",
            ["open"] = false,
            ["ratio"] = 1.5,
            ["text"] = "12",
            ["tint"] = "#ff102030",
            ["whole"] = 2
          }
        },
        {
          id = 3,
          name = "",
          type = "",
          shape = "ellipse",
          x = 30,
          y = 60,
          width = 20,
          height = 10,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 4,
          name = "start",
          type = "",
          shape = "point",
          x = 5,
          y = 6,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 5,
          name = "",
          type = "",
          shape = "polygon",
          x = 60,
          y = 60,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 20, y = -2.5 },
            { x = 10, y = 5 },
            { x = 20, y = 20 },
            { x = -4, y = 18 }
          },
          properties = {}
        },
        {
          id = 6,
          name = "",
          type = "",
          shape = "polyline",
          x = 90,
          y = 60,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 10, y = 10 },
            { x = 20, y = 0 }
          },
          properties = {}
        },
        {
          id = 7,
          name = "",
          type = "",
          shape = "text",
          x = 0,
          y = 100,
          width = 40,
          height = 12,
          rotation = 0,
          visible = true,
          text = "Hello",
          wrap = true,
          properties = {}
        },
        {
          id = 8,
          name = "",
          type = "",
          shape = "rectangle",
          x = 120,
          y = 80,
          width = 32,
          height = 16,
          rotation = 0,
          gid = 1073741826,
          visible = true,
          properties = {}
        },
        {
          id = 9,
          name = "spike",
          type = "trap",
          shape = "polygon",
          x = 10,
          y = 120,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 4, y = -10 },
            { x = 8, y = 0 }
          },
          properties = {
            ["damage"] = 3,
            ["icon"] = "../templates/spike.png"
          }
        },
        {
          id = 10,
          name = "long",
          type = "trap",
          shape = "polyline",
          x = 30,
          y = 120,
          width = 0,
          height = 0,
          rotation = 90,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 4, y = -20 },
            { x = 8, y = 0 }
          },
          properties = {
            ["damage"] = 9,
            ["icon"] = "../templates/spike.png"
          }
        },
        {
          id = 11,
          name = "oak",
          type = "",
          shape = "rectangle",
          x = 200,
          y = 100,
          width = 48,
          height = 80,
          rotation = 10,
          gid = 2147483660,
          visible = true,
          properties = {}
        },
        {
          id = 12,
          name = "oak",
          type = "",
          shape = "rectangle",
          x = 240,
          y = 100,
          width = 20,
          height = 20,
          rotation = 0,
          gid = 2,
          visible = true,
          properties = {}
        },
        {
          id = 13,
          name = "pond",
          type = "water",
          shape = "ellipse",
          x = 60,
          y = 120,
          width = 12,
          height = 12,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    }
  }
}
