import io

from PIL import Image

SHEET = """# Odd nodes

Markdown, with formulas such as $d(v)$.

## Count them
Count the branches.

```teacher
SECRET notes.
```

## Draw it
```exercise life.next-generation level=2 points=2
My own wording.
```

## How many?
```answer topic="Parity, again"
How many ends has a stroke?
---
SECRET-two
---
SECRET reason.
```

```poll
Was it hard?
- Yes
- No
```

## Say why
```explain points=3
Why can no network have exactly three odd nodes?
---
SECRET model.
```
"""


def photograph(size=(60, 40), format_name="JPEG", colour="red"):
    """Taken with the camera on its side, and signed."""
    tags, file = Image.Exif(), io.BytesIO()
    tags[0x0112], tags[0x013B] = 6, "Annabelle"
    Image.new("RGB", size, colour).save(file, format_name, exif=tags, comment=b"Annabelle")
    return file.getvalue()
