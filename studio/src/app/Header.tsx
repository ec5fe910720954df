import {
  ArrowRight,
  Ellipsis,
  Film,
  Info,
  Keyboard,
  LayoutGrid,
  Maximize2,
  Minimize2,
  Moon,
  Printer,
  Redo2,
  Sun,
  Undo2,
} from "lucide-preact";
import { OpenButton, SaveMenu } from "../files";
import {
  aside,
  goTo,
  hasTracks,
  panelsShown,
  recipe,
  redoSteps,
  screen,
  setup,
  switchTheme,
  theme,
  undoSteps,
} from "../state";
import { Button, Icon, Menu, MenuItem } from "../ui";
import { redoChange, showGallery, showInfo, showKeys, togglePanels, undoChange } from "./commands";
import "./header.css";

function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx="8" fill="#0072b2" />
      <path fill="#fff" d="M27 6l-4 10-2-4-4-1zM15 11l-4 10-2-4-4-1zM24 17l-4 10-2-4-4-1z" />
    </svg>
  );
}

function ThemeButton() {
  const dark = theme.value === "dark";
  return (
    <Button
      icon={dark ? Sun : Moon}
      label={dark ? "Light theme" : "Dark theme"}
      onClick={switchTheme}
    />
  );
}

function OtherScreens() {
  return (
    <div class="header-actions">
      {hasTracks.value && screen.value !== "tracks" && (
        <Button look="outlined" onClick={() => goTo("tracks")}>
          Your tracks <Icon of={ArrowRight} size={16} />
        </Button>
      )}
      {setup.value && (
        <Button look="outlined" onClick={() => goTo("run")}>
          Your run <Icon of={ArrowRight} size={16} />
        </Button>
      )}
      <OpenButton />
      <ThemeButton />
    </div>
  );
}

export function TracksHeader({ title }: { title: string }) {
  return (
    <header class="header run-header">
      <Logo />
      <Button icon={LayoutGrid} class="to-gallery" onClick={showGallery}>
        <span>Gallery</span>
      </Button>
      <h1>{title}</h1>
      <OtherScreens />
    </header>
  );
}

export function GalleryHeader() {
  return (
    <header class="header">
      <Logo />
      <span class="wordmark">
        throng <span class="soft">studio</span>
      </span>
      <OtherScreens />
    </header>
  );
}

const canRedo = () => !aside.value && redoSteps.value.length > 0;

function HistoryButtons() {
  const undone = aside.value ? "the watching" : undoSteps.value.at(-1)?.label;
  return (
    <>
      <Button
        icon={Undo2}
        label="Undo"
        title={`Undo ${undone ?? ""} (Ctrl+Z)`}
        shortcut="Control+Z"
        disabled={undone === undefined}
        onClick={undoChange}
      />
      <Button
        class="roomy"
        icon={Redo2}
        label="Redo"
        title={`Redo ${redoSteps.value.at(-1)?.label ?? ""} (Ctrl+Shift+Z)`}
        shortcut="Control+Shift+Z"
        disabled={!canRedo()}
        onClick={redoChange}
      />
    </>
  );
}

export function RunHeader() {
  const dark = theme.value === "dark";
  const panels = panelsShown.value;
  return (
    <header class="header run-header">
      <Logo />
      <Button icon={LayoutGrid} class="to-gallery" shortcut="G" onClick={showGallery}>
        <span>Gallery</span>
      </Button>
      <h1>{setup.value?.title || recipe.value?.name}</h1>
      <Button class="roomy" icon={Info} label="Info" shortcut="I" onClick={showInfo} />
      <div class="header-actions">
        <HistoryButtons />
        <OpenButton />
        <SaveMenu />
        <Menu icon={Ellipsis} label="More">
          <MenuItem icon={Info} hint="I" onSelect={showInfo}>
            Info
          </MenuItem>
          <MenuItem icon={Redo2} hint="Ctrl+Shift+Z" disabled={!canRedo()} onSelect={redoChange}>
            Redo
          </MenuItem>
          {hasTracks.value && (
            <MenuItem icon={Film} onSelect={() => goTo("tracks")}>
              Your tracks
            </MenuItem>
          )}
          <MenuItem icon={Printer} hint="Ctrl+P" onSelect={() => print()}>
            Print
          </MenuItem>
          <MenuItem icon={panels ? Maximize2 : Minimize2} hint="H" onSelect={togglePanels}>
            {panels ? "Hide the panels" : "Show the panels"}
          </MenuItem>
          <MenuItem icon={dark ? Sun : Moon} onSelect={switchTheme}>
            {dark ? "Light theme" : "Dark theme"}
          </MenuItem>
          <MenuItem icon={Keyboard} hint="?" onSelect={showKeys}>
            Keys
          </MenuItem>
        </Menu>
      </div>
    </header>
  );
}
