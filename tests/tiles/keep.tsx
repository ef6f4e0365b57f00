<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Keep tiles" tilewidth="16" tileheight="16" tilecount="6" columns="0">
 <tile id="0"/>
 <tile id="1"/>
 <tile id="2" type="Door"><properties><property name="material" value="iron"/></properties></tile>
 <tile id="3"><properties><property name="stepVolume" type="int" value="3"/></properties></tile>
 <tile id="4" type="Window"/>
 <tile id="5" type="Guard"/>
</tileset>
