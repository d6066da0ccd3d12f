/** What a supported browser lacks, and why that does no harm. `where` must match "PATH: LINE". */
export const ACCEPTED = [
  // static/lib/popover.js stands in for these.
  { features: /^html\..*\.popover(target(action)?)?$|\.(show|hide|toggle)Popover$|\.beforetoggle_event$|ToggleEvent\.newState$/ },
  { features: /\.popover-open$/, where: /\.popover-open/ },
  // static/lib/growing.js does.
  { features: /\.field-sizing$/, where: /--grows/ },
  // static/lib/leaving.js also asks by itself.
  { features: /\.beforeunload_event$/, where: /^static\/lib\/leaving\.js/ },
  // Their buttons are hidden where they are missing.
  { features: /Navigator\.share$/, where: /^static\/ui\/share\.js/ },
  { features: /[fF]ullscreen/, where: /^static\/classroom\/screen\.js/ },
  // The dialog opens again when it is closed.
  { features: /\.closedby$/, where: /pace-cover/ },
  // An iPad chooses the files instead of their folder.
  { features: /\.webkitdirectory$/ },
  // Only a reader who has turned scripts off misses these rules.
  { features: /\.media\.scripting$/, where: /\(scripting: none\)/ },
  // They are for a mouse, or for a touch screen, and browsers without one lack them.
  { features: /\.(cursor(\.[\w-]+)?|resize|(contextmenu|wheel|touchstart)_event|autocapitalize|viewport)$/ },
  // What is missing from them is nothing that the site uses.
  { features: /(CustomElementRegistry\.get|Context2D\.font|\.devicePixelRatio|\.isComposing|KeyboardEvent\.repeat|timeout_static)$/ },
  { features: /^css\.(selectors\.marker|properties\.(accent-color|paint-order))$/ },
  // Finishing touches: the page is whole without them.
  { features: /^css\.properties\.(text-wrap|scrollbar-width|scroll-initial-target|rx|animation-timeline|[\w-]+\.safe)$|-range-name\.scroll$/ },
  { features: /^html\.elements\.(details\.name|link\.rel\.icon)$/ },
  // And on paper: margins, page breaks, and folded answers.
  { features: /^css\.(at-rules\.page|properties\.break-after\.avoid)$/ },
  { features: /\.(details-content|content-visibility)$/, where: /::details-content/ },
];
