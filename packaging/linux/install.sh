#!/bin/sh
# Installs GM Weather for this user, in ~/.local. Campaigns, backups and settings are never touched.
set -eu

here=$(dirname "$(readlink -f "$0")")
target=$HOME/.local/lib/gm-weather
link=$HOME/.local/bin/gm-weather
share=${XDG_DATA_HOME:-$HOME/.local/share}

shared_files() {
    (cd "$here/share" && find . -type f)
}

refresh_desktop() {
    if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
    if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
    # This tells desktops that their icon cache is stale.
    touch -c "$share/icons/hicolor"
}

install_all() {
    mkdir -p "$(dirname "$target")" "$(dirname "$link")"
    if [ "$here" != "$(readlink -f "$target")" ]; then
        # Copy first, so that a full disk leaves the old version working.
        rm -rf "$target.new"
        cp -RP "$here" "$target.new"
        rm -rf "$target"
        mv "$target.new" "$target"
    fi
    ln -sf "$target/gm-weather" "$link"
    shared_files | while read -r file; do install -D -m 644 "$here/share/$file" "$share/$file"; done
    # ~/.local/bin may not be on the desktop's PATH, so the entry gets the whole path, escaped its way.
    escaped=$(printf %s "$target/gm-weather" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
    entry=applications/gm-weather.desktop
    { grep -v '^Exec=' "$here/share/$entry"; printf 'Exec="%s" --desktop %%f\n' "$escaped"; } >"$share/$entry"
    refresh_desktop
    echo "GM Weather is in your applications menu. To remove it: \"$target/install.sh\" --remove"
}

remove_all() {
    if [ ! -d "$target" ]; then
        echo "GM Weather is not installed in $target."
        return
    fi
    shared_files | while read -r file; do rm -f "$share/$file"; done
    # pip may have put its own gm-weather there since.
    if [ "$(readlink "$link")" = "$target/gm-weather" ]; then rm "$link"; fi
    rm -rf "$target"
    refresh_desktop
    echo "GM Weather is removed. Your campaigns, backups and settings are kept."
}

if [ ! -f "$here/gm-weather" ]; then
    echo "Run the install.sh in the built folder, dist/gm-weather." >&2
    exit 1
fi
case "$*" in
    "") install_all ;;
    --remove) remove_all ;;
    *) echo "usage: install.sh [--remove]" >&2; exit 2 ;;
esac
