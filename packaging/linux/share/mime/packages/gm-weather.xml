<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gm-weather">
    <comment>GM Weather campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="gm-weather"/>
    <glob pattern="*.gmweather"/>
  </mime-type>
</mime-info>
